// Runs an effect over one rectangle of the picture, and copies the rest.
uniform sampler2D _picture;
uniform vec4 _area;     // left, top, width and height
uniform float _density; // the target's pixels to one of the game's
uniform float _phase;
uniform usampler2D _values;

uniform float time, amount;
vec2 size;

out vec4 _colour;

#define _ROOM

vec4 pixel(vec2 uv) {
    vec2 point = _area.xy + clamp(uv * _area.zw, vec2(0.5), _area.zw - 0.5);
    return vec4(textureLod(_picture, point / _target, 0.0).rgb, 1.0);
}

// A step in uv of about one of the game's pixels, and exactly some of the target's.
vec2 _game_pixel() {
    return max(floor(_density + 0.499), 1.0) / _area.zw;
}

vec4 _value(uint field, uint fields) {
    return uintBitsToFloat(_fetch(_values, field));
}

void _bind();
vec4 effect(vec2 uv);

void main() {
    vec2 uv = (gl_FragCoord.xy - _area.xy) / _area.zw;
    size = _area.zw / _density;
    _bind();
    vec3 colour = texelFetch(_picture, ivec2(gl_FragCoord.xy), 0).rgb;
    vec4 made = clamp(effect(uv), 0.0, 1.0);
    _colour = vec4(uv == clamp(uv, 0.0, 1.0) ? mix(colour, made.rgb, made.a) : colour, 1.0);
}
