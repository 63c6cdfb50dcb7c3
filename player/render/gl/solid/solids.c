#include "player/render/gl/solid/solids.h"

#include "player/render/cube.h"
#include "player/render/gl/solid/sphere.h"
#include "player/render/highlight.h"

#include <stdlib.h>
#include <string.h>

static GLuint make_vertex_array(GLuint instance_attributes) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (GLuint i = 0; i < instance_attributes; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return array;
}

bool solids_init(struct solids *solids, const struct fmt_tables *tables,
                 struct gl_statistics *statistics) {
    solids->statistics = statistics;
    solids->mesh_array = make_vertex_array(MESH_ATTRIBUTES);
    solids->sphere_array = make_vertex_array(SPHERE_ATTRIBUTES);
    glGenBuffers(1, &solids->instance_buffer);
    glGenBuffers(1, &solids->uniform_buffer);
    return assets_init(&solids->assets, tables);
}

void solids_free(struct solids *solids) {
    glDeleteVertexArrays(1, &solids->mesh_array);
    glDeleteVertexArrays(1, &solids->sphere_array);
    glDeleteBuffers(1, &solids->instance_buffer);
    glDeleteBuffers(1, &solids->uniform_buffer);
    magnified_free(&solids->magnified);
    assets_free(&solids->assets);
    programs_free(&solids->programs);
}

scene_status solids_begin(struct solids *solids, scene_view *view, const struct camera *camera,
                          bool multisampled) {
    solids->view = view;
    solids->multisampled = multisampled;
    scene_status status = lighting_gather(&solids->lighting, view, camera);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, solids->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof solids->lighting.block, &solids->lighting.block,
                 GL_STREAM_DRAW);
    return status;
}

/* ---- Drawing the queue ---- */

static bool share_a_call(const struct solid_ticket *a, const struct solid_ticket *b) {
    return a->features == b->features && a->texture == b->texture && a->mesh == b->mesh &&
           a->culling == b->culling;
}

static int compare_tickets(const void *a, const void *b) {
    int order = memcmp(a, b, offsetof(struct solid_ticket, instance));
    uint32_t first = ((const struct solid_ticket *)a)->instance;
    uint32_t second = ((const struct solid_ticket *)b)->instance;
    return order != 0 ? order : (first > second) - (first < second);
}

/* Returns the instances in the order of the tickets, which it groups by call if it may. */
static const struct instance *arrange(struct solids *solids) {
    uint32_t alike = 1;
    while (alike < solids->count && share_a_call(solids->tickets, solids->tickets + alike)) {
        alike++;
    }
    if (alike == solids->count || solids->keeps_order) {
        return solids->instances;
    }
    qsort(solids->tickets, solids->count, sizeof *solids->tickets, compare_tickets);
    for (uint32_t i = 0; i < solids->count; i++) {
        solids->sorted[i] = solids->instances[solids->tickets[i].instance];
    }
    return solids->sorted;
}

static bool is_reordered(const struct solids *solids, const struct solid_ticket *ticket) {
    return solids->mode == DRAW_MASKED || ticket->culling != CULL_NONE;
}

static void set_culling(enum culling culling) {
    (culling == CULL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
    if (culling != CULL_NONE) {
        glFrontFace(GL_CCW);
        glCullFace(culling == CULL_CLOCKWISE ? GL_BACK : GL_FRONT);
    }
}

/* Sets a ticket's program, texture and culling. False, after a message, on failure. */
static bool bind_state(struct solids *solids, const struct solid_ticket *ticket) {
    bool sphere = ticket->features & FEATURE_SPHERE;
    struct program_key key = {.features = ticket->features};
    memcpy(key.light_ends, solids->lighting.block.light_ends, sizeof key.light_ends);
    GLuint program = programs_find(&solids->programs, key);
    if (program == 0 || (ticket->texture != FMT_NONE &&
                         !assets_bind_texture(&solids->assets, ticket->texture, sphere))) {
        return false;
    }
    glUseProgram(program);
    set_culling(ticket->culling);
    return true;
}

static bool draw_run(struct solids *solids, uint32_t first, GLsizei count) {
    const struct solid_ticket *ticket = &solids->tickets[first];
    bool sphere = ticket->features & FEATURE_SPHERE;
    if (!bind_state(solids, ticket)) {
        return false;
    }
    glBindVertexArray(sphere ? solids->sphere_array : solids->mesh_array);
    glBindBuffer(GL_ARRAY_BUFFER, solids->instance_buffer);
    for (GLuint i = 0; i < (sphere ? SPHERE_ATTRIBUTES : MESH_ATTRIBUTES); i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(struct instance),
                              buffer_offset(first * sizeof(struct instance) + i * sizeof(float4)));
    }
    if (!sphere) {
        return assets_draw_mesh(&solids->assets, ticket->mesh, count, is_reordered(solids, ticket));
    }
    if (solids->multisampled && solids->mode == DRAW_OPAQUE) {
        glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    return true;
}

void solids_flush(struct solids *solids) {
    if (solids->count == 0) {
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, solids->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(solids->count * sizeof(struct instance)),
                 arrange(solids), GL_STREAM_DRAW);
    for (uint32_t first = 0, end = 0; first < solids->count && !solids->failed; first = end) {
        while (end < solids->count &&
               share_a_call(solids->tickets + first, solids->tickets + end)) {
            end++;
        }
        solids->failed = !draw_run(solids, first, (GLsizei)(end - first));
    }
    set_culling(CULL_NONE);
    solids->count = 0;
}

/* ---- Filling the queue ---- */

static uint32_t describe_material(struct instance *instance, const struct shape_material *material,
                                  struct style style, bool lit) {
    const double *values = material->parameters;
    vec4 phong = {values[FMT_MATERIAL_AMBIENT], values[FMT_MATERIAL_DIFFUSE],
                  values[FMT_MATERIAL_SPECULAR], values[FMT_MATERIAL_EXPONENT]};
    instance->color = float4_join(material->color, style.highlighted ? HIGHLIGHT_SHARE : 0);
    instance->material = float4_of(phong);
    instance->blends.x = (float)values[FMT_MATERIAL_METALNESS];
    instance->blends.w = (float)style.alpha / ALPHA_OPAQUE;
    bool plain = !lit || (phong.x == 1 && phong.y == 1 && phong.z == 0);
    return (plain ? 0 : FEATURE_MATERIAL) | (material->texture == FMT_NONE ? 0 : FEATURE_TEXTURE);
}

static uint32_t mesh_features(struct solids *solids, uint32_t mesh) {
    const struct fmt_mesh *record = &solids->view->tables->meshes[mesh];
    return (record->normals == FMT_NONE ? 0 : FEATURE_NORMALS) |
           (assets_has_zero_normals(&solids->assets, mesh) ? FEATURE_ZERO_NORMALS : 0) |
           (record->colors == FMT_NONE ? 0 : FEATURE_FACE_COLORS) |
           (record->morph_positions == FMT_NONE ? 0 : FEATURE_MORPH);
}

/* Of a cube that the near plane does not cut, at most three faces show. Mirroring the cube onto
 * itself, which changes no pixel, brings them to its +x +y +z corner. */
static uint32_t choose_cube(const struct solids *solids, const struct drawable *drawable,
                            mat4 *place) {
    vec4 near = vec4_add_scaled(drawable->clip.row[2], 1, drawable->clip.row[3]);
    if (drawable->frame->projective || 2 * near.w <= fabs(near.x) + fabs(near.y) + fabs(near.z)) {
        return ASSET_CUBE;
    }
    vec3 x = mat4_direction(place, (vec3){1, 0, 0});
    vec3 y = mat4_direction(place, (vec3){0, 1, 0});
    vec3 z = mat4_direction(place, (vec3){0, 0, 1});
    vec3 viewer =
        vec3_scale(lighting_to_viewer(&solids->lighting, mat4_origin(&drawable->frame->world)),
                   copysign(1, vec3_dot(vec3_cross(x, y), z)));
    *place = mat4_from_axes(vec3_scale(x, copysign(1, vec3_dot(vec3_cross(y, z), viewer))),
                            vec3_scale(y, copysign(1, vec3_dot(vec3_cross(z, x), viewer))),
                            vec3_scale(z, copysign(1, vec3_dot(vec3_cross(x, y), viewer))),
                            mat4_origin(place));
    return ASSET_CUBE_CORNER;
}

/* It is drawn at once, so where order matters, what is queued must go first. */
static void draw_magnified(struct solids *solids, struct solid_ticket ticket,
                           const struct magnified_mesh *mesh) {
    if (solids->keeps_order) {
        solids_flush(solids);
    }
    ticket.features &= ~(uint32_t)(FEATURE_MORPH | FEATURE_PROJECTIVE);
    ticket.features |= FEATURE_MAGNIFIED;
    solids->failed = solids->failed || !bind_state(solids, &ticket);
    if (!solids->failed) {
        magnified_draw(&solids->magnified, &solids->lighting, mesh, is_reordered(solids, &ticket));
    }
    set_culling(CULL_NONE);
    solids->statistics->magnified++;
}

/* For a mesh or a cube. False if it has been drawn already, and is not to be queued. */
static bool prepare_mesh(struct solids *solids, const struct drawable *drawable,
                         struct solid_ticket *ticket, struct instance *instance, mat4 *place) {
    const struct walk_frame *frame = drawable->frame;
    bool is_cube = frame->node->kind == FMT_CUBE;
    struct shape_mesh shape = is_cube ? cube_shape : shape_mesh(&solids->view->pose, frame->node);
    ticket->features |= is_cube ? 0 : mesh_features(solids, frame->node->first);
    enum magnification magnification = magnification_of(&solids->lighting, &frame->state->box,
                                                        place, shape.record->triangle_count);
    instance->blends.y = (float)shape.weight;
    instance->blends.z = magnification == MAGNIFICATION_ROUND_EYE ? 1 : 0;
    if (magnification == MAGNIFICATION_PAST_FLOATS) {
        struct magnified_mesh mesh = {
            is_cube ? &cube_tables : solids->view->tables, shape, *place,
            depth_remap(&solids->lighting.depth, &drawable->clip, frame->world.row[3]), instance};
        draw_magnified(solids, *ticket, &mesh);
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        place->row[i].w = vec4_at(place->row[i], vec3_from_doubles(shape.record->origin));
    }
    ticket->mesh = is_cube ? ASSET_CUBE : frame->node->first;
    if (is_cube && ticket->culling == CULL_NONE) {
        ticket->mesh = choose_cube(solids, drawable, place);
    }
    solids->statistics->half_cubes += ticket->mesh == ASSET_CUBE_CORNER;
    return true;
}

void solids_add(struct solids *solids, const struct drawable *drawable,
                const struct shape_material *material, struct style style) {
    const scene_view *view = solids->view;
    struct instance *instance = &solids->instances[solids->count];
    struct solid_ticket *ticket = &solids->tickets[solids->count];
    *ticket = (struct solid_ticket){
        .features = describe_material(instance, material, style, !view_is_flat(view)) |
                    (solids->mode == DRAW_OPAQUE ? 0 : FEATURE_TRANSLUCENT) |
                    (drawable->frame->projective ? FEATURE_PROJECTIVE : 0),
        .texture = material->texture,
        .culling = style.culling,
        .instance = solids->count};
    solids->statistics->solids++;
    mat4 place = lighting_place(&solids->lighting, &drawable->frame->world);
    if (drawable->frame->node->kind == FMT_SPHERE) {
        uint32_t features = sphere_prepare(instance, &place, drawable, &solids->lighting, view,
                                           solids->multisampled);
        if (features == 0) {
            return;
        }
        ticket->features |= features;
    } else if (!prepare_mesh(solids, drawable, ticket, instance, &place)) {
        return;
    }
    float4_rows(instance->place, &place);
    if (++solids->count == SOLIDS_QUEUED) {
        solids_flush(solids);
        glFlush();
    }
}
