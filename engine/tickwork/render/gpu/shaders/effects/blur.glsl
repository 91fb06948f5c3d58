#ifdef _ROOM
uniform sampler2D _soft;

vec4 effect(vec2 uv) {
    // As SDL enlarges, from the first pixel's centre to the last's.
    vec2 cells = vec2(textureSize(_soft, 0));
    vec2 at = (uv - 0.5 / _area.zw) * (cells - 1.0) + 0.5;
    return vec4(textureLod(_soft, at / cells, 0.0).rgb, amount);
}
#else
vec4 effect(vec2 uv) {
    // The weights (s, c, s), applied four times.
    float s = amount / 3.0, c = 1.0 - 2.0 * s, ss = s * s, cc = c * c;
    float weights[5] = float[5](
        cc * cc + 12.0 * cc * ss + 6.0 * ss * ss,
        c * s * (4.0 * cc + 12.0 * ss),
        ss * (6.0 * cc + 4.0 * ss),
        4.0 * c * s * ss,
        ss * ss
    );
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 81; i++) {
        ivec2 way = ivec2(i % 9, i / 9) - 4;
        sum += _premultiplied(uv + vec2(way) / size) * weights[abs(way.x)] * weights[abs(way.y)];
    }
    return _straight(sum);
}
#endif
