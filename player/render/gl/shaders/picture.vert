// A strip of two triangles that fills the viewport.
void main() {
    set_position(vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0.5, 1.0));
}
