// Runs an effect over one rectangle of the picture, and copies the rest.
uniform sampler2D _picture;
uniform vec4 _area; // left, top, width and height

uniform float time, amount;
vec2 size;

out vec4 _colour;

vec4 pixel(vec2 uv) {
    vec2 point = _area.xy + clamp(uv * _area.zw, vec2(0.5), _area.zw - 0.5);
    return vec4(textureLod(_picture, point / _target, 0.0).rgb, 1.0);
}

vec4 effect(vec2 uv);

void main() {
    vec2 uv = (gl_FragCoord.xy - _area.xy) / _area.zw;
    size = _area.zw;
    vec3 colour = texelFetch(_picture, ivec2(gl_FragCoord.xy), 0).rgb;
    if (uv == clamp(uv, 0.0, 1.0)) colour = effect(uv).rgb;
    _colour = vec4(colour, 1.0);
}
