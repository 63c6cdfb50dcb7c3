/* A scene's text. The seeds decide which language is explored. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t file_count = 0;
    const struct memory_file *files = fixture_files(&file_count);
    fuzz_compile((struct memory_file){"scene", data, size}, files, file_count, size);
    return 0;
}
