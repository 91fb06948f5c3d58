#ifdef _ROOM
uniform sampler2D _soft;
uniform float _gain;

vec4 effect(vec2 uv) {
    vec3 own = pixel(uv).rgb, glow = min(textureLod(_soft, uv, 0.0).rgb * _gain * amount, 1.0);
    return vec4(own + glow * (1.0 - own), 1.0);
}
#else
vec4 effect(vec2 uv) {
    vec4 own = _premultiplied(uv), glow = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 169; i++) {
        vec2 way = vec2(i % 13, i / 13) - 6.0;
        float weight = exp(-dot(way, way) / 16.0);
        glow += _premultiplied(uv + way / size) * weight;
        total += weight;
    }
    glow /= total;
    glow *= min(1.6, 1.0 / max(glow.a, 1e-9)) * amount;
    return _straight(own + glow * (1.0 - own.a + 0.5 * (own.a - own)));
}
#endif
