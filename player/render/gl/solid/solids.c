#include "player/render/gl/solid/solids.h"

#include "player/complain.h"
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
    return meshes_init(&solids->meshes, tables) && textures_init(&solids->textures, tables);
}

void solids_free(struct solids *solids) {
    glDeleteVertexArrays(1, &solids->mesh_array);
    glDeleteVertexArrays(1, &solids->sphere_array);
    glDeleteBuffers(1, &solids->instance_buffer);
    glDeleteBuffers(1, &solids->uniform_buffer);
    magnified_free(&solids->magnified);
    meshes_free(&solids->meshes);
    textures_free(&solids->textures);
    depth_sort_free(&solids->sort);
    programs_free(&solids->programs);
}

scene_status solids_begin(struct solids *solids, scene_view *view, const struct camera *camera,
                          int samples) {
    solids->view = view;
    solids->samples = samples;
    solids->meshes.frame++;
    scene_status status = lighting_gather(&solids->lighting, view, camera);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, solids->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof solids->lighting.block, &solids->lighting.block,
                 GL_STREAM_DRAW);
    return status;
}

/* ---- Drawing the queue ---- */

static bool share_a_call(const struct solid_ticket *a, const struct solid_ticket *b) {
    return memcmp(a, b, offsetof(struct solid_ticket, instance)) == 0;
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

static bool culls(enum faces faces) {
    return faces == FACES_ANTICLOCKWISE || faces == FACES_CLOCKWISE;
}

static bool is_reordered(const struct solids *solids, const struct solid_ticket *ticket) {
    return draws_backwards(solids->mode) || culls(ticket->faces);
}

/* Decides which samples a ticket's fragments reach. A zeroed one gives the usual state back. */
static void set_coverage(const struct solids *solids, const struct solid_ticket *ticket) {
    enum faces faces = ticket->faces;
    bool by_alpha = solids->samples > 1 && solids->mode == DRAW_OPAQUE &&
                    (ticket->features & (FEATURE_SPHERE | FEATURE_CUTOUT)) != 0;
    if (solids->mode == DRAW_BLENDED) {
        glDepthMask(ticket->hides != 0);
    }
    (by_alpha ? glEnable : glDisable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
    (culls(faces) ? glEnable : glDisable)(GL_CULL_FACE);
    if (culls(faces)) {
        glFrontFace(GL_CCW);
        glCullFace(faces == FACES_ANTICLOCKWISE ? GL_BACK : GL_FRONT);
    }
}

static void set_uniforms(const struct solids *solids, const struct solid_ticket *ticket,
                         GLuint program) {
    if (solids->mode == DRAW_BLENDED) {
        glUniform1f(glGetUniformLocation(program, "transmission"), ticket->transmission);
    }
    if (ticket->features & (FEATURE_CUTOUT | FEATURE_CORE)) {
        glUniform2f(glGetUniformLocation(program, "cutoff_and_samples"), ticket->cutoff,
                    (float)solids->samples);
    }
}

/* Sets all that a ticket says but its mesh. False, after a message, on failure. */
static bool bind_state(struct solids *solids, const struct solid_ticket *ticket) {
    struct program_key key = {.features = ticket->features};
    if (!(ticket->features & FEATURE_UNLIT)) {
        memcpy(key.light_ends, solids->lighting.block.light_ends, sizeof key.light_ends);
    }
    GLuint program = programs_find(&solids->programs, key);
    if (program == 0 || (ticket->sampler.texture != FMT_NONE &&
                         !textures_bind(&solids->textures, &ticket->sampler))) {
        return false;
    }
    programs_use(program, solids->mode);
    set_uniforms(solids, ticket, program);
    set_coverage(solids, ticket);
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
    if (sphere) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        return true;
    }
    if (ticket->mesh < MESH_CUBE_CORNER) {
        solids->unflushed_triangles +=
            (uint64_t)count * solids->view->tables->meshes[ticket->mesh].triangle_count;
    }
    const uint32_t *indices = ticket->faces == FACES_SORTED ? solids->sort.indices.items : NULL;
    return meshes_draw(&solids->meshes, &(struct mesh_draw){ticket->mesh, count, indices,
                                                            is_reordered(solids, ticket)});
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
        if (solids->unflushed_triangles >= FLUSHED_TRIANGLES) {
            solids->unflushed_triangles = 0;
            glFlush();
        }
    }
    set_coverage(solids, &(struct solid_ticket){0});
    solids->count = 0;
}

/* ---- Filling the queue ---- */

static uint32_t describe_material(struct instance *instance, const struct surface *surface,
                                  struct style style, bool lit) {
    const double *values = surface->material.parameters;
    vec4 phong = {values[FMT_MATERIAL_AMBIENT], values[FMT_MATERIAL_DIFFUSE],
                  values[FMT_MATERIAL_SPECULAR], values[FMT_MATERIAL_EXPONENT]};
    instance->color = float4_join(surface->material.color, style.highlighted ? HIGHLIGHT_SHARE : 0);
    instance->material = float4_of(phong);
    instance->blends.x = (float)values[FMT_MATERIAL_METALNESS];
    instance->blends.w = (float)style.alpha / ALPHA_OPAQUE;
    if (!lit || surface_is_unlit(surface)) {
        return FEATURE_UNLIT;
    }
    return phong.x == 1 && phong.y == 1 && phong.z == 0 ? 0 : FEATURE_MATERIAL;
}

static uint32_t albedo_features(const struct surface *surface) {
    return (surface->material.texture == FMT_NONE ? 0 : FEATURE_TEXTURE) |
           (surface->takes_texture_alpha ? FEATURE_TEXTURE_ALPHA : 0) |
           (surface->takes_vertex_colors ? FEATURE_VERTEX_COLORS : 0) |
           (surface->takes_vertex_alphas ? FEATURE_VERTEX_ALPHAS : 0) |
           (surface->alpha_mode == ALPHA_CUTOUT ? FEATURE_CUTOUT : 0) |
           (surface->alpha_mode == ALPHA_CORE ? FEATURE_CORE : 0);
}

static uint32_t mesh_features(struct solids *solids, const struct shape_mesh *mesh) {
    solids->statistics->uploads += meshes_prepare(&solids->meshes, mesh);
    return (mesh->normals == NULL ? 0 : FEATURE_NORMALS) |
           (solids->meshes.states[mesh->index].has_zero_normals ? FEATURE_ZERO_NORMALS : 0) |
           (mesh->record->morph_positions == FMT_NONE ? 0 : FEATURE_MORPH);
}

/* Of a cube that the near plane does not cut, at most three faces show. Mirroring the cube onto
 * itself, which changes no pixel, brings them to its +x +y +z corner. */
static uint32_t choose_cube(const struct solids *solids, const struct drawable *drawable,
                            mat4 *place) {
    vec4 near = vec4_add_scaled(drawable->clip.row[2], 1, drawable->clip.row[3]);
    if (drawable->frame->projective || 2 * near.w <= fabs(near.x) + fabs(near.y) + fabs(near.z)) {
        return MESH_CUBE;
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
    return MESH_CUBE_CORNER;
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
    set_coverage(solids, &(struct solid_ticket){0});
    solids->statistics->magnified++;
}

/* For a mesh or a cube. False if it has been drawn already, and is not to be queued. */
static bool prepare_mesh(struct solids *solids, const struct draw_item *item,
                         struct solid_ticket *ticket, struct instance *instance, mat4 *place) {
    const struct drawable *drawable = item->drawable;
    const struct walk_frame *frame = drawable->frame;
    const struct shape_mesh *shape = &item->mesh;
    bool is_cube = frame->node->kind == FMT_CUBE;
    ticket->features |= is_cube ? 0 : mesh_features(solids, shape);
    enum magnification magnification = magnification_of(&solids->lighting, &frame->state->box,
                                                        place, shape->record->triangle_count);
    instance->blends.y = (float)shape->weight;
    instance->blends.z = magnification == MAGNIFICATION_ROUND_EYE ? 1 : 0;
    if (magnification == MAGNIFICATION_PAST_FLOATS) {
        struct magnified_mesh mesh = {
            is_cube ? &cube_tables : solids->view->tables,
            *shape,
            &item->surface,
            *place,
            depth_remap(&solids->lighting.depth, &drawable->clip, frame->world.row[3]),
            instance};
        mesh.shape.indices =
            ticket->faces == FACES_SORTED ? solids->sort.indices.items : shape->indices;
        draw_magnified(solids, *ticket, &mesh);
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        place->row[i].w = vec4_at(place->row[i], vec3_from_doubles(shape->record->origin));
    }
    ticket->mesh = is_cube ? MESH_CUBE : shape->index;
    if (is_cube && ticket->faces == FACES_ALL) {
        ticket->mesh = choose_cube(solids, drawable, place);
    }
    solids->statistics->half_cubes += ticket->mesh == MESH_CUBE_CORNER;
    return true;
}

/* False if it covers no pixel. */
static bool prepare_sphere(struct solids *solids, const struct draw_item *item,
                           struct solid_ticket *ticket, struct instance *instance, mat4 *place) {
    uint32_t features = sphere_prepare(instance, place, item->drawable, &solids->lighting,
                                       solids->view, solids->samples > 1);
    ticket->features |= features;
    ticket->features |= ticket->faces == FACES_FAR_SIDE ? FEATURE_FAR_SIDE | FEATURE_CLOSE : 0;
    return features != 0;
}

static void add(struct solids *solids, const struct draw_item *item, struct style style) {
    const struct walk_frame *frame = item->drawable->frame;
    const struct surface *surface = &item->surface;
    bool sphere = frame->node->kind == FMT_SPHERE;
    struct instance *instance = &solids->instances[solids->count];
    struct solid_ticket *ticket = &solids->tickets[solids->count];
    *ticket = (struct solid_ticket){
        .features = describe_material(instance, surface, style, !view_is_flat(solids->view)) |
                    albedo_features(surface) |
                    (solids->mode == DRAW_OPAQUE ? 0 : FEATURE_TRANSLUCENT) |
                    (frame->projective ? FEATURE_PROJECTIVE : 0),
        .sampler = {FMT_NONE},
        .faces = (uint16_t)style.faces,
        .hides = style.hides,
        .cutoff = surface->cutoff,
        .transmission = surface->transmission,
        .instance = solids->count};
    if (surface->material.texture != FMT_NONE) {
        ticket->sampler = sampler_of(surface, sphere);
    }
    solids->statistics->solids++;
    mat4 place = lighting_place(&solids->lighting, &frame->world);
    if (!(sphere ? prepare_sphere : prepare_mesh)(solids, item, ticket, instance, &place)) {
        return;
    }
    float4_rows(instance->place, &place);
    if (++solids->count == SOLIDS_QUEUED) {
        solids_flush(solids);
        glFlush();
    }
}

/* Only one order is kept, so it is drawn at once. */
static void draw_sorted(struct solids *solids, const struct draw_item *item, struct style style) {
    vec3 away = vec4_xyz(item->drawable->clip.row[solids->lighting.perspective ? 3 : 2]);
    if (depth_sort_triangles(&solids->sort, &item->mesh, away) != NULL) {
        add(solids, item, style);
        solids_flush(solids);
        solids->statistics->sorted++;
    } else if (!solids->failed) {
        COMPLAIN("out of memory");
        solids->failed = true;
    }
}

void solids_add(struct solids *solids, const struct draw_item *item, struct style style) {
    if (style.faces == FACES_SORTED) {
        draw_sorted(solids, item, style);
        return;
    }
    if (item_kind(item) == FMT_SPHERE && surface_has_holes(&item->surface) &&
        !surface_is_translucent(&item->surface) && !view_is_flat(solids->view)) {
        struct style far_side = style;
        far_side.faces = FACES_FAR_SIDE;
        add(solids, item, far_side);
    }
    add(solids, item, style);
}
