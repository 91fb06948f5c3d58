// Puts the picture in its box of the window, the right way up, with black around it.
uniform sampler2D _picture;
uniform vec4 _box;     // left, top, width and height
uniform bool _nearest; // for enlarged pixel art

out vec4 _colour;

void main() {
    vec2 uv = (vec2(gl_FragCoord.x, _target.y - gl_FragCoord.y) - _box.xy) / _box.zw;
    vec2 size = vec2(textureSize(_picture, 0));
    vec3 colour = textureLod(_picture, _nearest ? (floor(uv * size) + 0.5) / size : uv, 0.0).rgb;
    _colour = vec4(uv == clamp(uv, 0.0, 1.0) ? colour : vec3(0.0), 1.0);
}
