// The head of every shader. The engine's global names start with an underscore, which leaves all
// the others to a game's effect.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;

uniform vec2 _target; // its size in pixels

uvec4 _fetch(usampler2D table, uint i) {
    return texelFetch(table, ivec2(i % _ROW, i / _ROW), 0);
}

vec4 _rgba(uint word) {
    return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u) / 255.0;
}

// The corners of a triangle strip, from (-1, -1) to (1, 1).
vec2 _corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

vec4 _on_target(vec2 point) {
    return vec4(point / _target * 2.0 - 1.0, 0.0, 1.0);
}

// From -0.5 to 0.5, spread evenly over any small patch: steps of the plastic number.
float _grain(vec2 point) {
    return fract(dot(floor(point), vec2(0.7548776662, 0.5698402910))) - 0.5;
}
