#include "player/render/gl/programs.h"

#include "format/limits.h"
#include "player/complain.h"
#include "player/render/gl/depth.h"
#include "player/render/gl/solid/lighting.h"
#include "player/shader.h"

#include <shaders.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Up to this many, the kinds of the lights are compiled in: shade.glsl has a line for them. */
    MOST_UNROLLED_LIGHTS = 8,
    MACROS_SIZE = 1024
};

/* The last of a stage's sources. */
struct stage_source {
    const char *common, *inputs, *main;
};

/* `macros` go before both stages. */
static GLuint link_program(const char *macros, struct stage_source vertex,
                           struct stage_source fragment) {
    static const char START[] = "#version 330 core\n#define CLIP_CONTROL %d\n"
                                "#define DRAW_BLENDED %d\n#define DRAW_MASK %d\n%s%s%s";
    char starts[2][sizeof START + MACROS_SIZE + sizeof depth_vert + sizeof depth_frag +
                   sizeof output_frag];
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        snprintf(starts[i], sizeof starts[i], START, depth_has_clip_control(), DRAW_BLENDED,
                 DRAW_MASK, macros, i == 0 ? depth_vert : depth_frag, i == 0 ? "" : output_frag);
    }
    return shader_link(
        (const char *[]){starts[0], vertex.common, vertex.inputs, vertex.main},
        (const char *[]){starts[1], fragment.common, fragment.inputs, fragment.main});
}

static GLuint link_simple(const char *macros, const char *vertex, const char *fragment) {
    return link_program(macros, (struct stage_source){"", "", vertex},
                        (struct stage_source){"", "", fragment});
}

GLuint programs_link_batch(bool translucent, bool smooth) {
    char macros[MACROS_SIZE];
    snprintf(macros, sizeof macros, "#define TRANSLUCENT %d\n#define INTERPOLATION %s\n",
             translucent, smooth ? "smooth" : "flat");
    return link_simple(macros, batch_vert, batch_frag);
}

GLuint programs_link_point_layer(void) {
    return link_simple("#define TRANSLUCENT 0\n", picture_vert, point_layer_frag);
}

GLuint programs_link_crossfade(void) {
    return link_simple("#define TRANSLUCENT 0\n", picture_vert, crossfade_frag);
}

void programs_use(GLuint program, enum draw_mode mode) {
    glUseProgram(program);
    if (mode != DRAW_OPAQUE) {
        glUniform1i(glGetUniformLocation(program, "mode"), mode);
    }
}

static GLuint link_solid(const struct program_key *key) {
    char ends[64] = "light_ends";
    bool unrolled = key->light_ends[0] >= 0;
    if (unrolled) {
        snprintf(ends, sizeof ends, "ivec3(%d, %d, %d)", key->light_ends[0], key->light_ends[1],
                 key->light_ends[2]);
    }
    char macros[MACROS_SIZE];
#define FORMAT(name) "#define " #name " %d\n"
#define VALUE(name) , (key->features & FEATURE_##name) != 0
    snprintf(macros, sizeof macros,
             "#define MOST_LIGHTS %d\n#define UNROLLED %d\n#define LIGHT_ENDS %s\n"
             "#define SIDEWAYS_COSINE %f\n#define SIDEWAYS_BLEND %f\n" PROGRAM_FEATURES(FORMAT),
             LIMIT_LIGHTS, unrolled, ends, SIDEWAYS_COSINE, SIDEWAYS_BLEND PROGRAM_FEATURES(VALUE));
#undef FORMAT
#undef VALUE
    bool sphere = key->features & FEATURE_SPHERE;
    const char *for_mesh = key->features & FEATURE_MAGNIFIED ? magnified_vert : mesh_vert;
    char inputs[sizeof albedo_glsl + sizeof shade_glsl];
    snprintf(inputs, sizeof inputs, "%s%s", albedo_glsl, shade_glsl);
    return link_program(
        macros, (struct stage_source){common_glsl, instance_glsl, sphere ? sphere_vert : for_mesh},
        (struct stage_source){common_glsl, inputs, sphere ? sphere_frag : mesh_frag});
}

GLuint programs_find(struct programs *programs, struct program_key key) {
    if (key.light_ends[LIGHT_CLASSES - 1] > MOST_UNROLLED_LIGHTS) {
        memset(key.light_ends, -1, sizeof key.light_ends);
    }
    for (size_t i = 0; i < programs->list.count; i++) {
        if (memcmp(&programs->list.items[i].key, &key, sizeof key) == 0) {
            return programs->list.items[i].name;
        }
    }
    if (!ARRAY_RESERVE(&programs->list, 1)) {
        COMPLAIN("out of memory");
        return 0;
    }
    GLuint name = link_solid(&key);
    programs->list.items[programs->list.count++] = (struct program){key, name};
    return name;
}

void programs_free(struct programs *programs) {
    for (size_t i = 0; i < programs->list.count; i++) {
        glDeleteProgram(programs->list.items[i].name);
    }
    free(programs->list.items);
}
