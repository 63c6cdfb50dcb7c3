#include "compiler/assets/assets.h"

void assets_discard_shapes(struct assets *assets) {
    for (size_t i = 0; i < assets->polygons.count; i++) {
        polygons_discard(&assets->polygons.items[i]);
    }
    for (size_t i = 0; i < assets->models.count; i++) {
        model_discard(assets->models.items[i]);
    }
    HEAP_DISCARD(&assets->shapes);
}
