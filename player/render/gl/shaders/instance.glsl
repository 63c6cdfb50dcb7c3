// What every instance has: struct instance. It precedes the vertex shaders of meshes and spheres.

layout(location = 0) in mat4 place;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 material;
layout(location = 6) in vec4 blends; // metalness, and what solid/instance.h says

flat out vec4 v_color;
flat out vec4 v_material;
flat out float v_metalness;
flat out float v_alpha;

void pass_material() {
    v_color = color;
    v_material = material;
    v_metalness = blends.x;
    v_alpha = blends.w;
}
