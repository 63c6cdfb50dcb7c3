#include "player/export/write/destination.h"

#include "common/array.h"
#include "common/output.h"
#include "player/complain.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELD_DIGITS = 3 /* as in %010d */
};

/* Takes the pattern apart, so that none of it ever reaches printf as a format. */
static bool read_pattern(struct destination *destination, const char *text) {
    int size = 0;
    for (const char *at = text; *at != '\0'; at++) {
        size_t digits = strspn(at + 1, "0123456789");
        if (*at != '%' || at[1] == '%') {
            destination->name[size++] = *at;
            at += *at == '%';
        } else if (at[1 + digits] == 'd' && digits <= MOST_FIELD_DIGITS &&
                   destination->field_at < 0) {
            destination->field_at = size;
            destination->field_zeros = at[1] == '0';
            destination->field_width = (int)strtol(at + 1, NULL, 10);
            at += 1 + digits;
        } else {
            COMPLAIN("%s: a name may hold one %%d or %%04d, for the frame number; write any other "
                     "%% as %%%%",
                     text);
            return false;
        }
    }
    return true;
}

bool destination_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

static bool refuse_number(const struct destination *destination, const char *text) {
    if (destination->field_at >= 0) {
        COMPLAIN("%s: a %s file holds every frame, so its name takes no frame number", text,
                 strrchr(text, '.'));
    }
    return destination->field_at >= 0;
}

static bool choose_kind(struct destination *destination, const char *text) {
    static const char *const extensions[] = {
        [STILL_PNG] = ".png", [STILL_BMP] = ".bmp", [STILL_PPM] = ".ppm"};
    bool numbered = destination->field_at >= 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (destination_has_extension(text, extensions[i])) {
            destination->kind = numbered ? DESTINATION_SEQUENCE : DESTINATION_STILL;
            destination->format = (enum still_format)i;
            return true;
        }
    }
    static const char *const films[] = {
        [DESTINATION_GIF] = ".gif", [DESTINATION_MP4] = ".mp4", [DESTINATION_WEBM] = ".webm"};
    for (enum destination_kind kind = DESTINATION_GIF; kind < COUNT_OF(films); kind++) {
        if (destination_has_extension(text, films[kind])) {
            destination->kind = kind;
            return !refuse_number(destination, text);
        }
    }
    if (strcmp(text, "-") == 0 || output_is_stream(text)) {
        destination->kind = strcmp(text, "-") == 0 ? DESTINATION_STDOUT : DESTINATION_STREAM;
        return true;
    }
    COMPLAIN("%s: the name must end in .png, .bmp, .ppm, .gif, .mp4, .webm, .svg, .glb or .html",
             text);
    return false;
}

static bool read_name(struct destination *destination, const char *text) {
    *destination = (struct destination){.format = STILL_PPM, .field_at = -1};
    if (strlen(text) >= sizeof destination->name) {
        COMPLAIN("the output's name is too long");
        return false;
    }
    return read_pattern(destination, text);
}

bool destination_parse(struct destination *destination, const char *text) {
    return read_name(destination, text) && choose_kind(destination, text);
}

bool destination_parse_single(struct destination *destination, const char *text) {
    return read_name(destination, text) && !refuse_number(destination, text);
}

bool destination_path(const struct destination *destination, int64_t frame, char path[PATH_MAX]) {
    const char *name = destination->name;
    int at = destination->field_at;
    int size =
        at < 0 ? snprintf(path, PATH_MAX, "%s", name)
               : snprintf(path, PATH_MAX,
                          destination->field_zeros ? "%.*s%0*" PRId64 "%s" : "%.*s%*" PRId64 "%s",
                          at, name, destination->field_width, frame, name + at);
    if (size >= PATH_MAX) {
        errno = ENAMETOOLONG;
    }
    return size < PATH_MAX;
}
