/* The file's CRC, against zlib's. */
#include "format/crc.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <zlib.h>

static void it_is_zlibs_at_any_length_place_and_start(void **state) {
    (void)state;
    static uint8_t bytes[70000];
    struct random random = random_seeded(1);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_below(&random, 256);
    }
    assert_int_equal(fmt_crc(0, "123456789", 9), 0xCBF43926);
    assert_int_equal(fmt_crc(7, NULL, 0), 7);
    uint32_t crc = 0;
    for (size_t size = 9500; size + 32 < sizeof bytes; size += size < 9800 ? 1 : 331) {
        uint32_t expected = (uint32_t)crc32_z(crc, bytes + size % 32, size);
        assert_int_equal(fmt_crc(crc, bytes + size % 32, size), expected);
        crc = expected;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_zlibs_at_any_length_place_and_start)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
