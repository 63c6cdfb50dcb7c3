layout(location = 0) in vec4 position;
layout(location = 1) in vec3 color;

flat out vec3 v_color;

void main() {
    gl_Position = position;
    v_color = color;
}
