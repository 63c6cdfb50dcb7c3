/* Values that may depend on t, and the keys that follow them. glTF has no expressions, so a value
 * is sampled at every frame, and between frames wherever a straight line would stray from it. */
#ifndef PLAYER_EXPORT_GLB_TRACKS_H
#define PLAYER_EXPORT_GLB_TRACKS_H

#include "player/export/glb/keys.h"

/* Equal properties share their keys. */
struct property {
    vec4 (*sample)(struct exporter *e, const struct property *property); /* at the pose's frame */
    const void *subject; /* this and the next two are for `sample` */
    uint32_t index;
    uint8_t field;
    uint8_t kind;  /* enum value_kind */
    uint8_t width; /* how many numbers glTF has for it */
    bool animated;
    uint64_t is_step; /* so `sample` needs no pose. It is this wide to leave no padding */
};

struct track {
    const struct property *property;
    struct keys keys;
    uint32_t curve;
    bool is_factor; /* of a matrix, so that its keys come from matrices.h */
};

/* Writes a member of the open object. `path` leads to it from there, and ends with its name. It
 * must last. */
void put_value(struct list *json, const char *path, vec4 value, unsigned width);
void put_property(struct exporter *e, struct list *json, const char *path,
                  const struct property *property);

/* Animates a member of the open object, if the property is animated. put_property does so too. */
void animate(struct exporter *e, const struct list *json, const char *path,
             const struct property *property);

/* The index of a property's track, which is made if need be. FMT_NONE if it is still. */
uint32_t track_for(struct exporter *e, const struct property *property);

/* Animates one by keys that are already written. */
void put_channel(struct list *json, const char *path, uint32_t curve);

/* Writes an animation sampler and its accessors, for a view that is to begin at `start`. */
uint32_t curve_write(struct asset *asset, size_t start, const float *times, size_t time_count,
                     const float *values, size_t value_count, unsigned width, bool steps);

/* Finds the keys of every track but the factors, and writes them all. */
void tracks_write(struct exporter *e);

void tracks_free(struct exporter *e);

#endif
