vec4 effect(vec2 uv) {
    vec4 colour = pixel(uv);
    float shade = 0.85 * smoothstep(0.35, 1.05, length(uv - 0.5) * sqrt(2.0));
    return vec4(colour.rgb * (1.0 - shade * amount), colour.a);
}
