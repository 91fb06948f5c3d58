#ifdef _ROOM
float level(vec2 uv) {
    return dot(pixel(uv).rgb, vec3(0.299, 0.587, 0.114));
}

vec4 effect(vec2 uv) {
    vec2 next = _game_pixel();
    float here = level(uv);
    float contrast = abs(level(uv + vec2(next.x, 0.0)) - here);
    contrast += abs(level(uv + vec2(0.0, next.y)) - here);
    float ink = clamp((contrast - 10.0 / 255.0) * 4.0, 0.0, 1.0);
    return vec4(pixel(uv).rgb * (1.0 - ink * amount), 1.0);
}
#else
vec4 effect(vec2 uv) {
    vec4 own = pixel(uv);
    float beside = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 way = vec2(i / 2, 1 - i / 2) * float(i % 2 * 2 - 1);
        beside = max(beside, _premultiplied(uv + way / size).a);
    }
    float line = beside > own.a + 0.002 ? beside * amount : 0.0;
    return line > 0.0 ? vec4(mix(vec3(1.0), own.rgb, own.a), mix(line, 1.0, own.a)) : own;
}
#endif
