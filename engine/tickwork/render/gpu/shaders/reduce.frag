// Shrinks a rectangle of a picture to the whole target, by the mean of what each pixel covers.
uniform sampler2D _picture;
uniform vec4 _area;   // left, top, width and height
uniform bool _bright; // whether to keep only what is bright

out vec4 _colour;

void main() {
    vec2 cell = _area.zw / _target, corner = _area.xy + floor(gl_FragCoord.xy) * cell;
    ivec2 taps = ivec2(clamp(ceil(cell - 0.01), 1.0, 16.0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps.x * taps.y; i++) {
        vec2 point = corner + cell * (vec2(i % taps.x, i / taps.x) + 0.5) / vec2(taps);
        vec3 colour = textureLod(_picture, point / vec2(textureSize(_picture, 0)), 0.0).rgb;
        sum += _bright ? colour * colour * colour * colour : colour;
    }
    _colour = vec4(sum / float(taps.x * taps.y), 1.0);
}
