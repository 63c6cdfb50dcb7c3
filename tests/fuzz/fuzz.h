/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "compiler/compile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Compiles a scene, with options chosen by the bits of `choice`. What compiles must verify, and is
 * then exercised. */
void fuzz_compile(struct compile_file scene, const struct compile_file *files, size_t file_count,
                  size_t choice);

#endif
