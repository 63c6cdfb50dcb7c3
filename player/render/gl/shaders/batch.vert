layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color; // a is the transparency

INTERPOLATION out vec4 v_color;

void main() {
    set_position(vec4(position, 1.0));
    v_color = color;
}
