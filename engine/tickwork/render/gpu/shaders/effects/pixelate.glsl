vec4 effect(vec2 uv) {
    float side = floor(1.501 + 7.0 * amount);
    if (side == 1.0 || uv != clamp(uv, 0.0, 1.0)) return pixel(uv);
    vec2 middle = floor(size / 2.0 + 0.001);
    vec2 start = floor((uv * size - middle) / side + 1e-4) * side + middle;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 tap = start + floor(side * (0.25 + 0.5 * vec2(i % 2, i / 2))) + 0.5;
        vec4 colour = pixel(clamp(tap, vec2(0.5), size - 0.5) / size);
        sum += vec4(colour.rgb * colour.a, colour.a);
    }
    return vec4(sum.rgb / max(sum.a, 1e-9), sum.a / 4.0);
}
