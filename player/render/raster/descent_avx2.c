/* The descent once more. player/rules.mk compiles this file for AVX2. */
#include "player/render/raster/tile.h"

#define descend descend_avx2
#include "player/render/raster/descent.c" /* NOLINT(bugprone-suspicious-include) */
