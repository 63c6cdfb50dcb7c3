#include "player/render/gl/programs.h"

#include "format/limits.h"
#include "player/complain.h"
#include "player/shader.h"

#include <shaders.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Up to this many, the kinds of the lights are compiled in: shade.glsl has a line for them. */
    MOST_UNROLLED_LIGHTS = 8
};

static const char VERSION[] = "#version 330 core\n";

GLuint programs_link_batch(void) {
    return shader_link((const char *[]){VERSION, "", "", batch_vert},
                       (const char *[]){VERSION, "", "", batch_frag});
}

GLuint programs_link_specks(void) {
    return shader_link((const char *[]){VERSION, "", "", specks_vert},
                       (const char *[]){VERSION, "", "", specks_frag});
}

static GLuint link_solid(const struct program_key *key) {
    char ends[64] = "light_ends";
    bool unrolled = key->light_ends[0] >= 0;
    if (unrolled) {
        snprintf(ends, sizeof ends, "ivec3(%d, %d, %d)", key->light_ends[0], key->light_ends[1],
                 key->light_ends[2]);
    }
    char macros[512];
#define FORMAT(name) "#define " #name " %d\n"
#define VALUE(name) , (key->features & FEATURE_##name) != 0
    snprintf(
        macros, sizeof macros,
        "%s#define MOST_LIGHTS %d\n#define UNROLLED %d\n#define LIGHT_ENDS %s\n" PROGRAM_FEATURES(
            FORMAT),
        VERSION, LIMIT_LIGHTS, unrolled, ends PROGRAM_FEATURES(VALUE));
#undef FORMAT
#undef VALUE
    bool sphere = key->features & FEATURE_SPHERE;
    return shader_link(
        (const char *[]){macros, common_glsl, instance_glsl, sphere ? sphere_vert : mesh_vert},
        (const char *[]){macros, common_glsl, shade_glsl, sphere ? sphere_frag : mesh_frag});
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
