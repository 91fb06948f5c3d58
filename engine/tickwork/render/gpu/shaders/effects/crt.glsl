#ifdef _ROOM
const float PI = 3.14159265;

vec4 effect(vec2 uv) {
    vec2 next = vec2(_game_pixel().x, 0.0), p = uv * 2.0 - 1.0;
    vec3 colour = pixel(uv).rgb;
    colour.rb = (colour.rb + vec2(pixel(uv + next).r, pixel(uv - next).b)) / 2.0;

    // Each pixel has its mean of the wave, so the lines are as strong at any density.
    float period = max(floor(size.y / 240.0 + 0.499), 2.0), span = PI / (period * _density);
    float wave = sin(2.0 * PI * fract(uv.y * size.y / period)) * sin(span) / span;
    float light = (1.0 + 0.3 * wave) * (1.08 - 0.2 * dot(p, p));

    float radius = 0.06 * min(size.x, size.y);
    vec2 bulged = abs(p) * (1.0 + vec2(0.02, 0.03) * p.yx * p.yx);
    vec2 beyond = max((bulged - 1.0) * size / 2.0 + radius, 0.0);
    float glass = clamp((radius - length(beyond)) / (0.2 * radius), 0.0, 1.0);
    return vec4(colour * light * glass * (2.0 - glass), amount);
}
#else
vec4 effect(vec2 uv) {
    vec4 colour = pixel(uv);
    float line = mod(uv.y * size.y + 0.001, 2.0) < 1.0 ? 0.2 : -0.4;
    return vec4(colour.rgb * (1.0 + line * amount), colour.a);
}
#endif
