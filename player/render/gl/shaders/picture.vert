// One triangle that covers the picture.
void main() {
    set_position(vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.5, 1.0));
}
