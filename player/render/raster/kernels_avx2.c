/* The kernels once more. player/rules.mk compiles this file for AVX2. */
#include "player/render/raster/kernels.h"

#define kernels_plain kernels_avx2
#include "player/render/raster/kernels.c" /* NOLINT(bugprone-suspicious-include) */
