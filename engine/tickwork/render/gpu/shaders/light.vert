// A square round one light. Its entries are x, y, radius and power, then its colour.
uniform usampler2D _lights;
uniform mat2 _view;
uniform vec2 _origin;

out vec2 _point; // in world pixels from the view's centre, as the lights and walls are
flat out vec4 _light;
flat out vec3 _hue;

void main() {
    _light = uintBitsToFloat(_fetch(_lights, uint(2 * gl_InstanceID)));
    _hue = uintBitsToFloat(_fetch(_lights, uint(2 * gl_InstanceID + 1)).rgb);
    _point = _light.xy + _corner(gl_VertexID) * _light.z;
    gl_Position = _on_target(_view * _point + _origin);
}
