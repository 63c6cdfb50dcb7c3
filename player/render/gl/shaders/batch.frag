INTERPOLATION in vec4 v_color;

void main() {
    emit(v_color.rgb, TRANSLUCENT == 1 ? clamp(1.0 - v_color.a, 0.0, 1.0) : 1.0);
    keep_depth();
}
