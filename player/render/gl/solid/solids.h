/* Filled meshes, cubes and spheres, shaded by the driver. They queue up, and those that share a
 * mesh, a texture and a program are one instanced draw call. */
#ifndef PLAYER_RENDER_GL_SOLID_SOLIDS_H
#define PLAYER_RENDER_GL_SOLID_SOLIDS_H

#include "player/render/depth_sort.h"
#include "player/render/gl/item.h"
#include "player/render/gl/solid/instance.h"
#include "player/render/gl/solid/lighting.h"
#include "player/render/gl/solid/magnified.h"
#include "player/render/gl/solid/meshes.h"
#include "player/render/gl/solid/textures.h"
#include "player/render/gl/statistics.h"
#include "player/render/gl/style.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

enum {
    /* A chunk is small enough that the driver fills its pixels while we prepare the next. */
    SOLIDS_QUEUED = 1024,
    FLUSHED_TRIANGLES = 4096 /* likewise, between the calls of one chunk */
};

/* What one draw call has in common, and a queued instance that needs it. It has no padding. */
struct solid_ticket {
    uint32_t features;
    struct sampler sampler;
    uint32_t mesh;
    uint16_t faces, hides;
    float cutoff, transmission;
    uint32_t instance;
};

struct solids {
    const scene_view *view;
    enum draw_mode mode;
    bool keeps_order; /* else what is queued is sorted into the fewest draw calls */
    int samples;
    bool failed; /* there has been a message, and nothing is drawn */
    struct lighting lighting;
    struct meshes meshes;
    struct textures textures;
    struct depth_sort sort;
    struct programs programs;
    struct magnified magnified;
    struct gl_statistics *statistics;
    GLuint mesh_array, sphere_array, instance_buffer, uniform_buffer;
    uint64_t unflushed_triangles;
    uint32_t count;
    struct solid_ticket tickets[SOLIDS_QUEUED];
    struct instance instances[SOLIDS_QUEUED], sorted[SOLIDS_QUEUED];
};

/* `solids` starts out zeroed. False when memory runs out; solids_free is safe either way. */
bool solids_init(struct solids *solids, const struct fmt_tables *tables,
                 struct gl_statistics *statistics);
void solids_free(struct solids *solids);

scene_status solids_begin(struct solids *solids, scene_view *view, const struct camera *camera,
                          int samples);

void solids_add(struct solids *solids, const struct draw_item *item, struct style style);

/* Draws what is queued. */
void solids_flush(struct solids *solids);

#endif
