flat in vec4 v_color;

out vec4 fragment;

void main() {
    fragment = vec4(v_color.rgb, TRANSLUCENT == 1 ? 1.0 - v_color.a : 1.0);
    keep_depth();
}
