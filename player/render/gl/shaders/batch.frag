flat in vec3 v_color;

out vec4 fragment;

void main() {
    fragment = vec4(v_color, 1.0);
    keep_depth();
}
