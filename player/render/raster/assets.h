/* What a file's shapes are drawn from, besides the file. Each is made by the first thread to ask.
 */
#ifndef PLAYER_RENDER_RASTER_ASSETS_H
#define PLAYER_RENDER_RASTER_ASSETS_H

#include "player/render/raster/boundary.h"
#include "player/render/surface.h"
#include "player/render/texture.h"

#include <pthread.h>

struct assets {
    const struct fmt_tables *tables;
    pthread_mutex_t lock;                   /* held while one is made */
    _Atomic(struct boundary *) *boundaries; /* for each mesh */
    struct mipmaps (*mipmaps)[2];           /* for each texture: plain, and premultiplied */
};

/* False when memory runs out. assets_free is safe either way. */
bool assets_init(struct assets *assets, const struct fmt_tables *tables);
void assets_free(struct assets *assets);

/* These are NULL when memory runs out. */
const struct boundary *assets_make_boundary(struct assets *assets, const struct pose *pose,
                                            uint32_t mesh);
const struct mipmaps *assets_mipmaps(struct assets *assets, const struct surface *surface);

static inline const struct boundary *assets_boundary(struct assets *assets, const struct pose *pose,
                                                     uint32_t mesh) {
    const struct boundary *boundary =
        atomic_load_explicit(&assets->boundaries[mesh], memory_order_acquire);
    return boundary != NULL ? boundary : assets_make_boundary(assets, pose, mesh);
}

/* One of the forms of a node's mesh, at the pose's frame. If that is not finite, the node's own. */
struct shape_mesh assets_form(struct assets *assets, struct pose *pose, const struct fmt_node *node,
                              uint32_t mesh);

#endif
