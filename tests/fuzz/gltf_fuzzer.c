/* A glTF or GLB file. A buffer that it names holds the same bytes. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = size % 3 == 0 ? "(Include s \"a.gltf\" (fit 2)) (Render s)"
                                     : "(Include s \"a.gltf\") (Render s)";
    const struct memory_file files[] = {{"a.gltf", data, size}, {"a.bin", data, size}};
    fuzz_compile((struct memory_file){"scene", text, strlen(text)}, files, COUNT_OF(files), size);
    return 0;
}
