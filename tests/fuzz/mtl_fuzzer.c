/* An OBJ file with its materials. Each format skips the other's lines, so one text serves as both.
 */
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* A red texel and a clear one. */
static const char image[] =
    "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\2\0\0\0\1\x08\6\0\0\0\xF4\"\x7F\x8A"
    "\0\0\0\x0FIDATx\x9C\x63\xF8\xCF\xC0\0D\x0C\x0C\0\x0C\xFC\1\xFF\\\xFD\x14\x95";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = "(Include s \"a.obj\" (materials)) (Render s)";
    const struct memory_file files[] = {{"a.obj", data, size},
                                        {"a.mtl", data, size},
                                        {"a.png", image, sizeof image},
                                        {"b.png", image, sizeof image}};
    fuzz_compile((struct memory_file){"scene", text, strlen(text)}, files, COUNT_OF(files), size);
    return 0;
}
