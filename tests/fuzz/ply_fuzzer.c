/* A PLY file, in any encoding. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_model((struct memory_file){"a.ply", data, size});
    return 0;
}
