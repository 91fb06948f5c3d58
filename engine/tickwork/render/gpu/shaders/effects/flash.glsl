vec4 effect(vec2 uv) {
    vec4 colour = pixel(uv);
    return vec4(mix(colour.rgb, vec3(1.0), amount), colour.a);
}
