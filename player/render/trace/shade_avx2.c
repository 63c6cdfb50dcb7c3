/* The shading once more. runtime/rules.mk compiles this file for AVX2. */
#include "player/render/trace/worker.h"

#define shade_points shade_points_avx2
#include "player/render/trace/shade.c" /* NOLINT(bugprone-suspicious-include) */
