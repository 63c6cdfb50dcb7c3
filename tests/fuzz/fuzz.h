/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "tests/support/in_memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Compiles a scene, with options chosen by the bits of `choice`. What compiles must verify, and is
 * then exercised. */
void fuzz_compile(struct memory_file scene, const struct memory_file *files, size_t file_count,
                  size_t choice);

/* Likewise for a model, under each key in turn. It may name the image "a.bmp". */
void fuzz_model(struct memory_file model);

#endif
