#include "player/render/gl/solid/lighting.h"

#include "player/render/highlight.h"
#include "player/render/surface.h"

enum light_class {
    LIGHT_DIRECTIONAL,
    LIGHT_STEADY, /* at a point, and equally strong everywhere */
    LIGHT_FADING
};

static double angular_falloff(const struct light *light) {
    return light->type == FMT_LIGHT_SPOT ? light->angular_falloff : 0;
}

static enum light_class class_of(const struct light *light) {
    if (light->type == FMT_LIGHT_DIRECTIONAL) {
        return LIGHT_DIRECTIONAL;
    }
    return light->falloff == 0 && angular_falloff(light) == 0 ? LIGHT_STEADY : LIGHT_FADING;
}

static double brightest(vec3 color) {
    return max_of(fabs(color.x), max_of(fabs(color.y), fabs(color.z)));
}

/* A light that fades has its brightness apart, as a logarithm: in a very large or small scene, no
 * float holds that or the power of the distance, though one holds their product. */
static struct light_block pack_light(const struct lighting *lighting, const struct light *light) {
    double brightness = brightest(light->color);
    brightness = class_of(light) == LIGHT_FADING && isnormal(brightness) ? brightness : 1;
    vec3 place = vec3_scale(vec3_sub(light->position, lighting->eye), lighting->per_unit);
    return (struct light_block){
        .place = float4_join(place, light->dead_distance * lighting->per_unit),
        .color = float4_join(vec3_scale(light->color, 1 / brightness), light->falloff),
        .axis = float4_join(vec3_scale(light->direction, -1), angular_falloff(light)),
        .fade = {.x = (float)(log2(brightness) + light->falloff * log2(lighting->per_unit))}};
}

static void pack_lights(struct lighting *lighting) {
    struct frame_block *block = &lighting->block;
    int32_t count = 0;
    for (enum light_class wanted = 0; wanted <= LIGHT_FADING; wanted++) {
        for (uint32_t i = 0; i < lighting->lights.count; i++) {
            const struct light *light = &lighting->lights.items[i];
            if (class_of(light) == wanted) {
                block->lights[count++] = pack_light(lighting, light);
            }
        }
        block->light_ends[wanted] = count;
    }
}

static bool mirrors(const struct lens *lens) {
    const vec4 *rows = lens->placement.row;
    double volume = vec3_dot(vec3_cross(vec4_xyz(rows[0]), vec4_xyz(rows[1])), vec4_xyz(rows[2]));
    return volume * (lens->right - lens->left) * (lens->top - lens->bottom) < 0;
}

/* The shaders' unit, in the world's. */
static double choose_unit(const struct lens *lens) {
    vec3 span = lens->projection == PROJECT_PERSPECTIVE ? (vec3){0, 0, lens->near}
                                                        : (vec3){0, lens->top - lens->bottom, 0};
    return vec3_length(mat4_direction(&lens->placement, span));
}

static mat4 make_to_clip(const struct lighting *lighting, const struct camera *camera) {
    mat4 to_eye = camera->view;
    for (size_t i = 0; i < 3; i++) {
        to_eye.row[i] = vec4_scale(to_eye.row[i], 1 / lighting->per_unit);
        to_eye.row[i].w = 0;
    }
    mat4 clip = mat4_mul(&camera->projection, &to_eye);
    clip = depth_remap(&lighting->depth, &clip, to_eye.row[3]);
    for (size_t i = 0; lighting->perspective && i < 4; i++) {
        clip.row[i] = vec4_scale(clip.row[i], 1 / camera->lens.near);
    }
    return clip;
}

static void pack_camera(struct lighting *lighting, const scene_view *view,
                        const struct camera *camera) {
    const struct lens *lens = &camera->lens;
    bool perspective = lighting->perspective = lens->projection == PROJECT_PERSPECTIVE;
    lighting->mirrored = mirrors(lens);
    lighting->eye = mat4_origin(&lens->placement);
    lighting->back = vec3_unit(mat4_direction(&lens->placement, (vec3){0, 0, perspective ? 0 : 1}));
    lighting->per_unit = 1 / choose_unit(lens);
    lighting->depth = depth_mapping_of(lens);
    lighting->to_clip = make_to_clip(lighting, camera);
    double across = vec3_length(vec4_xyz(lighting->to_clip.row[0]));
    double up = vec3_length(vec4_xyz(lighting->to_clip.row[1]));
    lighting->device_scale = max_of(across, up);
    lighting->pixel_scale = max_of(across * view->width, up * view->height) / 2;
    float4_rows(lighting->block.to_clip, &lighting->to_clip);
    lighting->block.viewer = float4_join(lighting->back, perspective);
}

scene_status lighting_gather(struct lighting *lighting, scene_view *view,
                             const struct camera *camera) {
    lighting->lights.ambient = (vec3){1, 1, 1};
    lighting->lights.count = 0;
    scene_status status =
        view_is_flat(view) ? SCENE_OK : view_gather_lights(view, camera, &lighting->lights);
    pack_camera(lighting, view, camera);
    pack_lights(lighting);
    lighting->block.ambient = float4_join(lighting->lights.ambient, lighting->mirrored ? -1 : 1);
    lighting->block.highlight = float4_join(HIGHLIGHT_COLOR, 0);
    return status;
}

mat4 lighting_place(const struct lighting *lighting, const mat4 *world) {
    const double eye[] = {lighting->eye.x, lighting->eye.y, lighting->eye.z};
    mat4 place = *world;
    for (size_t i = 0; i < 3; i++) {
        place.row[i] =
            vec4_scale(vec4_add_scaled(world->row[i], -eye[i], world->row[3]), lighting->per_unit);
    }
    return place;
}

vec3 lighting_to_viewer(const struct lighting *lighting, vec3 point) {
    return lighting->perspective ? vec3_sub(lighting->eye, point) : lighting->back;
}

/* Across a distance r, the cosine of a light that is d away changes by no more than r/d. */
bool lighting_is_even(const struct lighting *lighting, const struct shape_material *material,
                      const struct hull *hull, const mat4 *world) {
    const int32_t *ends = lighting->block.light_ends;
    if (ends[LIGHT_FADING] != ends[LIGHT_STEADY]) {
        return false;
    }
    if (ends[LIGHT_STEADY] == ends[LIGHT_DIRECTIONAL]) {
        return true;
    }
    struct hull placed = hull_transform(hull, world);
    double change = 0;
    for (uint32_t i = 0; i < lighting->lights.count; i++) {
        const struct light *light = &lighting->lights.items[i];
        if (light->type != FMT_LIGHT_DIRECTIONAL) {
            double clearance =
                vec3_length(vec3_sub(light->position, placed.center)) - placed.radius;
            change += brightest(light->color) * placed.radius / max_of(clearance, 0);
        }
    }
    return change * fabs(material->parameters[FMT_MATERIAL_DIFFUSE]) < 2.0 / UINT8_MAX;
}

vec3 lighting_shade_matt(const struct lighting *lighting, const struct shape_material *material,
                         vec3 color, vec3 point, vec3 normal) {
    vec3 sum = vec3_scale(lighting->lights.ambient, material->parameters[FMT_MATERIAL_AMBIENT]);
    for (uint32_t i = 0; i < lighting->lights.count; i++) {
        const struct light *light = &lighting->lights.items[i];
        vec3 travel = light->type == FMT_LIGHT_DIRECTIONAL
                          ? light->direction
                          : vec3_unit(vec3_sub(point, light->position));
        double cosine = max_of(-vec3_dot(normal, travel), 0);
        sum =
            vec3_add_scaled(sum, material->parameters[FMT_MATERIAL_DIFFUSE] * cosine, light->color);
    }
    return color_clamp(color_multiply(sum, color));
}
