vec4 effect(vec2 uv) {
#ifdef _ROOM
    float row = uv.y * size.y - 0.5, steps = _density;
#else
    float row = floor(uv.y * size.y + 0.001) + 3.0, steps = 1.0;
#endif
    float wave = sin(6.2831853 * fract(row / 24.0 + _phase));
    float shift = round(wave * 2.997 * amount * steps) / steps;
    return pixel(uv - vec2(shift / size.x, 0.0));
}
