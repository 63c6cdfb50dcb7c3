/* The search once more. runtime/rules.mk compiles this file for AVX2. */
#include "runtime/stream/state.h"

#define wavefront_search wavefront_search_avx2
#include "runtime/stream/wavefront.c" /* NOLINT(bugprone-suspicious-include) */
