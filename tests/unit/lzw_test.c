#include "player/export/gif/lzw.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <stdlib.h>

enum {
    CODES = 4096,
    LONGEST = 9000000 /* a run that fills the dictionary */
};

static uint8_t symbols[LONGEST];

static unsigned read_code(const byte_array *codes, size_t *bit, unsigned width) {
    CHECK(*bit + width <= 8 * codes->count, "the codes end early");
    unsigned code = 0;
    for (unsigned i = 0; i < width; i++, ++*bit) {
        code |= ((unsigned)codes->items[*bit / 8] >> *bit % 8 & 1) << i;
    }
    return code;
}

/* Decodes as GIF89a's appendix F says. Each string is a place where the symbols have had it. */
static void assert_decodes(const byte_array *codes, size_t count, unsigned symbol_bits) {
    struct string {
        size_t start, length;
    } strings[CODES] = {0}, last = {0};
    const unsigned clear = 1U << symbol_bits;
    unsigned width = symbol_bits + 1;
    unsigned next = clear + 2;
    size_t bit = 0;
    size_t done = 0;
    assert_int_equal(read_code(codes, &bit, width), clear);
    for (unsigned code = 0; (code = read_code(codes, &bit, width)) != clear + 1;) {
        if (code == clear) {
            width = symbol_bits + 1;
            next = clear + 2;
            last.length = 0;
            continue;
        }
        if (last.length > 0 && next < CODES) {
            strings[next++] = (struct string){last.start, last.length + 1};
            width += next == 1U << width && next < CODES;
        }
        CHECK(code < next, "a code is not in the dictionary");
        last = (struct string){done, code < clear ? 1 : strings[code].length};
        CHECK(done + last.length <= count, "there are too many symbols");
        CHECK(code < clear
                  ? symbols[done] == code
                  : memcmp(symbols + done, symbols + strings[code].start, last.length) == 0,
              "a symbol is wrong");
        done += last.length;
    }
    assert_int_equal(done, count);
    assert_int_equal((bit + 7) / 8, codes->count);
}

static void assert_compresses(size_t count, unsigned symbol_bits) {
    byte_array codes[2] = {0};
    for (uint8_t common = 0; common < 2; common++) {
        CHECK(lzw_compress(&codes[common], symbols, count, symbol_bits, common), "out of memory");
    }
    assert_decodes(&codes[0], count, symbol_bits);
    assert_int_equal(codes[0].count, codes[1].count);
    assert_memory_equal(codes[0].items, codes[1].items, codes[0].count);
    free(codes[0].items);
    free(codes[1].items);
}

/* Nearly each symbol of noise takes a code, so these end at each change of width, and at a clear.
 */
static void noise_may_end_anywhere(void **state) {
    (void)state;
    struct random random = random_seeded(1);
    for (size_t count = 1; count < 4200; count++) {
        symbols[count - 1] = (uint8_t)random_below(&random, 256);
        if (count < 900 || count > 3800) {
            assert_compresses(count, 8);
        }
    }
}

static void runs_among_noise_decode_at_each_width(void **state) {
    (void)state;
    struct random random = random_seeded(2);
    for (unsigned bits = 2; bits <= 8; bits++) {
        size_t count = 0;
        while (count < 300000) {
            size_t run = (size_t)random_below(&random, 1 << random_below(&random, 8));
            memset(symbols + count, 0, run);
            count += run;
            symbols[count++] = (uint8_t)random_below(&random, 1 << bits);
        }
        assert_compresses(count, bits);
    }
}

static void one_run_may_have_any_length(void **state) {
    (void)state;
    memset(symbols, 0, sizeof symbols);
    for (size_t count = 1; count < 100; count++) {
        assert_compresses(count, 2);
    }
    assert_compresses(LONGEST, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_may_end_anywhere),
        cmocka_unit_test(runs_among_noise_decode_at_each_width),
        cmocka_unit_test(one_run_may_have_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
