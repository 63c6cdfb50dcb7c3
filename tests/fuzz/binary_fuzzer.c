/* A compiled scene, with its size and checksum repaired so that the verifier is reached. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/exercise.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *bytes = malloc(size + 1);
    memcpy(bytes, data, size);
    exercise_repair(bytes, size);
    scene_file *file = scene_open_buffer(bytes, size, NULL);
    if (file != NULL) {
        exercise_file(file);
        scene_close(file);
    }
    free(bytes);
    return 0;
}
