#include "tests/support/packing.h"

#include "common/array.h"
#include "format/write.h"
#include "runtime/file.h"
#include "tests/support/check.h"
#include "tests/support/exercise.h"

#include <string.h>

struct image pack(const struct fmt_tables *tables, bool deflate) {
    struct image image = {0};
    FILE *stream = open_memstream(&image.bytes, &image.size);
    assert_int_equal(fmt_write(tables, deflate, stream), FMT_WRITTEN);
    assert_int_equal(fclose(stream), 0);
    return image;
}

void expect(struct image image, scene_status status, const char *complaint) {
    scene_error error = {0};
    scene_file *file = scene_open_buffer(image.bytes, image.size, &error);
    free(image.bytes);
    scene_close(file);
    CHECK(error.status == status && (complaint == NULL || strstr(error.message, complaint)),
          "expected '%s', found '%s'", complaint, error.message);
}

void expect_tables(const struct fmt_tables *tables, const char *complaint) {
    expect(pack(tables, false), complaint == NULL ? SCENE_OK : SCENE_ERROR_FORMAT, complaint);
}

static bool opens_when_repaired(uint8_t *bytes, size_t size) {
    exercise_repair(bytes, size);
    scene_file *file = scene_open_buffer(bytes, size, NULL);
    bool opened = file != NULL;
    if (opened) {
        exercise_file(file);
    }
    scene_close(file);
    return opened;
}

void mutilate(struct image image) {
    static const uint8_t flips[] = {0x01, 0x02, 0x04, 0x10, 0x40, 0x7F, 0x80, 0xFF};
    uint8_t *copy = test_malloc(image.size);
    size_t opened = 0;
    for (size_t at = 0; at < image.size; at++) {
        assert_null(scene_open_buffer(image.bytes, at, NULL));
        bool may_be_padding = image.size - at < FMT_ALIGNMENT;
        assert_true(!opens_when_repaired(memcpy(copy, image.bytes, at), at) || may_be_padding);
        for (size_t i = 0; i < COUNT_OF(flips); i++) {
            memcpy(copy, image.bytes, image.size);
            copy[at] ^= flips[i];
            assert_null(scene_open_buffer(copy, image.size, NULL));
            opened += opens_when_repaired(copy, image.size);
        }
    }
    assert_in_range(opened, image.size / 2, image.size * (COUNT_OF(flips) - 1));
    test_free(copy);
    free(image.bytes);
}
