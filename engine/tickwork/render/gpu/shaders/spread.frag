// Blurs a picture by one pixel each way, after adding one of half its size.
uniform sampler2D _picture, _coarser;
uniform float _share; // how much of the coarser one to add
uniform float _side;  // the weight of each neighbour along an axis

out vec4 _colour;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 way = vec2(i % 3, i / 3) - 1.0;
        vec2 point = clamp(gl_FragCoord.xy + way, vec2(0.5), _target - 0.5);
        vec3 colour = texelFetch(_picture, ivec2(point), 0).rgb;
        colour += _share * textureLod(_coarser, point / vec2(2 * textureSize(_coarser, 0)), 0.0).rgb;
        vec2 weight = mix(vec2(1.0 - 2.0 * _side), vec2(_side), abs(way));
        sum += colour * weight.x * weight.y;
    }
    _colour = vec4(sum, 1.0);
}
