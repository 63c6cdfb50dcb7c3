/* The traversal once more. runtime/rules.mk compiles this file for AVX2. */
#include "runtime/ray/traversal.h"

#define traverse traverse_avx2
#include "runtime/ray/traverse.c" /* NOLINT(bugprone-suspicious-include) */
