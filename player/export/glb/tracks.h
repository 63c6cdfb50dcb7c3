/* Values that may depend on t, and the keys that follow them. glTF has no expressions, so a value
 * is sampled at every frame, and between frames wherever a straight line would stray from it. */
#ifndef PLAYER_EXPORT_GLB_TRACKS_H
#define PLAYER_EXPORT_GLB_TRACKS_H

#include "player/export/glb/exporter.h"

enum value_kind {
    VALUE_NUMBERS,
    VALUE_WEIGHTS,    /* a list, even of one */
    VALUE_QUATERNION, /* x y z w */
    VALUE_TURN,       /* an axis that holds still, and degrees: a quaternion that counts turns */
    VALUE_SWITCH      /* a scale of 0 or 1 */
};

/* Equal properties share their keys. */
struct property {
    vec4 (*sample)(struct exporter *e, const struct property *property); /* at the pose's frame */
    const void *subject; /* this and the next two are for `sample` */
    uint32_t index;
    uint8_t field;
    uint8_t kind;  /* enum value_kind */
    uint8_t width; /* how many numbers glTF has for it */
    bool animated;
};

/* Writes a member of the open object. `path` leads to it from there, and ends with its name. It
 * must last. */
void put_value(struct list *json, const char *path, vec4 value, unsigned width);
void put_property(struct exporter *e, struct list *json, const char *path,
                  const struct property *property);

/* Animates a member of the open object, if the property is animated. put_property does so too. */
void animate(struct exporter *e, const struct list *json, const char *path,
             const struct property *property);

/* Animates one by keys that are already written. */
void put_channel(struct list *json, const char *path, uint32_t curve);

/* Writes an animation sampler and its accessors, for a view that is to begin at `start`. */
uint32_t curve_write(struct asset *asset, size_t start, const float *times, size_t time_count,
                     const float *values, size_t value_count, unsigned width, bool steps);

/* Finds and writes the keys of every animated property that was put. */
void tracks_write(struct exporter *e);

void tracks_free(struct exporter *e);

#endif
