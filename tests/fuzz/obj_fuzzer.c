/* An OBJ file: alone, or morphing to itself. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = size % 3 == 0 ? "(Include s \"a.obj\" (morph \"a.obj\" {t})) (Render s)"
                                     : "(Include s \"a.obj\") (Render s)";
    const struct compile_file obj = {"a.obj", data, size};
    fuzz_compile((struct compile_file){"scene", text, strlen(text)}, &obj, 1, size);
    return 0;
}
