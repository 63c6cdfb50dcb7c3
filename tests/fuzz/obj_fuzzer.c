/* An OBJ file: alone, or morphing to a copy whose vertices have moved. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void move_vertices(uint8_t *text, size_t size) {
    bool in_vertex = false;
    for (size_t i = 0; i < size; i++) {
        in_vertex = i == 0 || text[i - 1] == '\n' ? text[i] == 'v' : in_vertex;
        if (in_vertex && text[i] >= '0' && text[i] <= '3') {
            text[i] = (uint8_t)('0' + (text[i] - '0' + 1) % 4);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = size % 3 == 0 ? "(Include s \"a.obj\" (morph \"b.obj\" {t})) (Render s)"
                                     : "(Include s \"a.obj\") (Render s)";
    uint8_t *moved = memcpy(malloc(size + 1), data, size);
    move_vertices(moved, size);
    const struct memory_file files[] = {{"a.obj", data, size}, {"b.obj", moved, size}};
    fuzz_compile((struct memory_file){"scene", text, strlen(text)}, files, 2, size);
    free(moved);
    return 0;
}
