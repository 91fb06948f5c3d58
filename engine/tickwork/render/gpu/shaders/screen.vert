// Covers the whole target.
void main() {
    gl_Position = vec4(_corner(gl_VertexID), 0.0, 1.0);
}
