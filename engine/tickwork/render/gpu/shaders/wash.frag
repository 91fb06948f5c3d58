// One colour, with straight alpha.
uniform vec4 _wash;

out vec4 _colour;

void main() {
    _colour = vec4(_wash.rgb * _wash.a, _wash.a);
}
