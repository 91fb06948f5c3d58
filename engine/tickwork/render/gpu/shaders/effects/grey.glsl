vec4 effect(vec2 uv) {
    vec4 colour = pixel(uv);
    float level = dot(colour.rgb, vec3(0.299, 0.587, 0.114));
    return vec4(mix(colour.rgb, vec3(level), amount), colour.a);
}
