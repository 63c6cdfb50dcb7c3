/* How often a renderer has taken each of its special paths. Tests read it, to prove that a picture
 * which they compare with the plain one was really made in another way. */
#ifndef PLAYER_RENDER_GL_STATISTICS_H
#define PLAYER_RENDER_GL_STATISTICS_H

#include <stdint.h>

#define GL_STATISTICS(X)                                                                    \
    X(painted)      /* flat meshes that the CPU placed, on the batch */                     \
    X(layer_points) /* points that it filled, in the point layer */                         \
    X(facets)       /* meshes and cubes shaded face by face */                              \
    X(solids)       /* shapes given to the shaders */                                       \
    X(half_cubes)   /* of those, cubes of which three faces were drawn */                   \
    X(culled)       /* opaque convex meshes whose backs were left out */                    \
    X(magnified)    /* meshes and cubes that the CPU clipped */                             \
    X(sorted)       /* and those whose triangles it sorted */                               \
    X(uploads)      /* of meshes that deform */                                             \
    X(triangles)    /* in the forms of meshes that were chosen, however they were drawn */  \
    X(dots)         /* subtrees drawn as one pixel */                                       \
    X(blended)      /* things that waited to be blended, and took one pass */               \
    X(masked)       /* leaves that took more, each of which counts again above */           \
    X(crossfaded)   /* leaves that were drawn in full, and then mixed with what they hid */ \
    X(passes)       /* of blending, whatever went through them together */

struct gl_statistics {
#define X(name) uint64_t name;
    GL_STATISTICS(X)
#undef X
};

#endif
