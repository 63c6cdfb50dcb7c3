/* Shader programs. Each is compiled when it is first needed, with only the features that it needs:
 * a software renderer pays for every instruction, and a small scene starts sooner. */
#ifndef PLAYER_RENDER_GL_PROGRAMS_H
#define PLAYER_RENDER_GL_PROGRAMS_H

#include "common/array.h"
#include "player/render/gl/style.h"

#include <glad/gl.h>
#include <stdint.h>

/* Shaders see each as a macro, without the prefix, that is 0 or 1. */
#define PROGRAM_FEATURES(X)                                                  \
    X(SPHERE)   /* else a mesh */                                            \
    X(MATERIAL) /* else ka = kd = 1 and ks = 0 */                            \
    X(UNLIT)                                                                 \
    X(TEXTURE_ALPHA) /* the texture is premultiplied */                      \
    X(CUTOUT)        /* this and the next: as in surface.h */                \
    X(CORE)                                                                  \
    X(TEXTURE)                                                               \
    X(NORMALS)                                                               \
    X(ZERO_NORMALS) /* some of those stand for the face's own */             \
    X(VERTEX_COLORS)                                                         \
    X(VERTEX_ALPHAS)                                                         \
    X(MORPH)                                                                 \
    X(PROJECTIVE)                                                            \
    X(MAGNIFIED) /* a mesh that the CPU has placed and clipped */            \
    X(CLOSE)     /* a sphere that needs an anchor, or may show its inside */ \
    X(FAR_SIDE)  /* of a sphere, which must be CLOSE too */                  \
    X(SOFT_EDGE) /* a sphere's alpha is its share of the pixel */            \
    X(TRANSLUCENT)

enum {
#define X(name) FEATURE_##name##_BIT,
    PROGRAM_FEATURES(X)
#undef X
};

enum feature {
#define X(name) FEATURE_##name = 1 << FEATURE_##name##_BIT,
    PROGRAM_FEATURES(X)
#undef X
};

enum {
    LIGHT_CLASSES = 3
};

struct program_key {
    uint32_t features;
    int32_t light_ends[LIGHT_CLASSES]; /* as in the shaders' Frame */
};

struct program {
    struct program_key key;
    GLuint name;
};

/* Zeroed, it is empty. */
struct programs {
    ARRAY(struct program) list;
};

/* These return 0, after a message, on failure. All but the first are the caller's to delete. */
GLuint programs_find(struct programs *programs, struct program_key key);
GLuint programs_link_batch(bool translucent, bool smooth);
GLuint programs_link_point_layer(void);
GLuint programs_link_crossfade(void);

/* Uses a program, which is TRANSLUCENT unless the mode is DRAW_OPAQUE. */
void programs_use(GLuint program, enum draw_mode mode);

void programs_free(struct programs *programs);

#endif
