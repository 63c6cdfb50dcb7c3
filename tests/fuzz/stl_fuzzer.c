/* An STL file, in either form. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_model((struct memory_file){size % 2 == 0 ? "a.stl" : "a", data, size});
    return 0;
}
