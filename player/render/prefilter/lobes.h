/* The appearance of a subtree that is too small to see, as a mixture of a few lobes.
 *
 * A lobe is faces, lines or points that shade alike. Its faces' normals are an SGGX distribution
 * (Heitz and others, 2015): those of an ellipsoid, which is exact for a plane and for a sphere, and
 * can be transformed and averaged. Lobes that differ are kept apart while there is room, since
 * shading clamps, and is not linear in the normal. */
#ifndef PLAYER_RENDER_PREFILTER_LOBES_H
#define PLAYER_RENDER_PREFILTER_LOBES_H

#include "player/render/prefilter/tensor.h"
#include "runtime/math/matrix.h"

#include <stdint.h>

enum {
    MOST_LOBES = 6
};

enum lobe_kind {
    LOBE_POINTS,
    LOBE_LINES,
    LOBE_FACES,
    LOBE_UNLIT_FACES, /* in a lit scene */
    LOBE_KINDS
};

struct lobe {
    enum lobe_kind kind;
    double measure;    /* a count, a length or an area */
    tensor directions; /* of the faces' normals or the lines' tangents; its trace is 1 */
    double opacity;
    /* Reflectances, each xyz + w·(the inherited colour). What is unlit has only the first. */
    vec4 ambient, diffuse, specular;
    double exponent;
};

static inline bool lobe_has_area(const struct lobe *lobe) {
    return lobe->kind == LOBE_FACES || lobe->kind == LOBE_UNLIT_FACES;
}

/* Zeroed, it is empty. */
struct mixture {
    uint32_t count;
    struct lobe lobes[MOST_LOBES + 1]; /* the last is only room to work in */
};

/* The rows of the matrices that move tangents and normals, near one point. */
struct jacobian {
    vec3 tangents[3], normals[3];
};

struct jacobian jacobian_at(const mat4 *m, vec3 point);

void lobe_transform(struct lobe *lobe, const struct jacobian *jacobian);

/* Gives the lobe the colour that it inherits. */
void lobe_inherit(struct lobe *lobe, vec3 color);

/* Adds a lobe of the same kind to `sum`, whose measure may be 0. */
void lobe_merge(struct lobe *sum, const struct lobe *lobe);

/* Unless the scene is `lit`, all lobes of a kind become one, which loses nothing. */
void mixture_add(struct mixture *mixture, const struct lobe *lobe, bool lit);

static inline vec3 reflectance_color(vec4 reflectance, vec3 inherited) {
    return vec3_add_scaled(vec4_xyz(reflectance), reflectance.w, inherited);
}

#endif
