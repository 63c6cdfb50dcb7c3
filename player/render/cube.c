#include "player/render/cube.h"

#include "common/array.h"

static const struct fmt_float3 CUBE_CORNERS[] = {
    {{0.5F, 0.5F, 0.5F}},  {{-0.5F, 0.5F, 0.5F}},  {{0.5F, -0.5F, 0.5F}},  {{-0.5F, -0.5F, 0.5F}},
    {{0.5F, 0.5F, -0.5F}}, {{-0.5F, 0.5F, -0.5F}}, {{0.5F, -0.5F, -0.5F}}, {{-0.5F, -0.5F, -0.5F}},
};

static const uint32_t CUBE_INDICES[] = {0, 1, 3, 0, 3, 2, 0, 4, 5, 0, 5, 1, 0, 2, 6, 0, 6, 4,
                                        7, 3, 1, 7, 1, 5, 7, 6, 2, 7, 2, 3, 7, 5, 4, 7, 4, 6};

static const struct fmt_mesh CUBE = {.radius = 0.87F,
                                     .normals = FMT_NONE,
                                     .colors = FMT_NONE,
                                     .morph_positions = FMT_NONE,
                                     .morph_normals = FMT_NONE,
                                     .uvs = FMT_NONE,
                                     .triangle_count = COUNT_OF(CUBE_INDICES) / 3};

const struct fmt_tables cube_tables = {.meshes = &CUBE,
                                       .meshes_count = 1,
                                       .vectors = CUBE_CORNERS,
                                       .vectors_count = COUNT_OF(CUBE_CORNERS),
                                       .indices = CUBE_INDICES,
                                       .indices_count = COUNT_OF(CUBE_INDICES)};

const struct shape_mesh cube_shape = {.record = &CUBE,
                                      .positions = CUBE_CORNERS,
                                      .morph_positions = CUBE_CORNERS,
                                      .indices = CUBE_INDICES};
