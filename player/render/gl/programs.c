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
    MACROS_SIZE = 640
};

/* What is particular to a stage of a program. */
struct stage_source {
    const char *inputs, *main;
};

/* `macros` and `common` go before both stages. */
static GLuint link_program(const char *macros, const char *common, struct stage_source vertex,
                           struct stage_source fragment) {
    static const char START[] = "#version 330 core\n#define CLIP_CONTROL %d\n%s%s";
    char starts[2][sizeof START + MACROS_SIZE + sizeof depth_vert + sizeof depth_frag];
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        snprintf(starts[i], sizeof starts[i], START, depth_has_clip_control(), macros,
                 i == 0 ? depth_vert : depth_frag);
    }
    return shader_link((const char *[]){starts[0], common, vertex.inputs, vertex.main},
                       (const char *[]){starts[1], common, fragment.inputs, fragment.main});
}

GLuint programs_link_batch(bool translucent) {
    return link_program(translucent ? "#define TRANSLUCENT 1\n" : "#define TRANSLUCENT 0\n", "",
                        (struct stage_source){"", batch_vert},
                        (struct stage_source){"", batch_frag});
}

GLuint programs_link_specks(void) {
    return link_program("", "", (struct stage_source){"", specks_vert},
                        (struct stage_source){"", specks_frag});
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
    return link_program(macros, common_glsl,
                        (struct stage_source){instance_glsl, sphere ? sphere_vert : for_mesh},
                        (struct stage_source){shade_glsl, sphere ? sphere_frag : mesh_frag});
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
