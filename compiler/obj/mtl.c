/* Reads MTL files, a line at a time. Statements that we do not draw are skipped in silence. */
#include "compiler/obj/mtl.h"

#include "compiler/obj/words.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* ---- Names ---- */

static void add_name(struct mtl_libraries *libraries, struct span name) {
    struct heap *heap = &libraries->reader->c->heap;
    if (names_intern(heap, &libraries->names, span_text(name), span_size(name)) ==
        libraries->named.count) {
        HEAP_PUSH(heap, &libraries->named, (uint32_t)libraries->materials.count - 1);
    }
}

/* A '#' may start a comment, or be part of a name such as "Material #25". */
static void add_material(struct mtl_libraries *libraries, struct span line) {
    const struct mtl_map no_map = {.scale = {1, 1}};
    HEAP_PUSH(&libraries->reader->c->heap, &libraries->materials,
              (struct mtl_material){{NAN}, {NAN}, NAN, NAN, NAN, NAN, no_map, no_map});
    add_name(libraries, line);
    add_name(libraries, obj_without_comment(line));
}

uint32_t mtl_find(const struct mtl_libraries *libraries, struct span line) {
    struct span bare = obj_without_comment(line);
    uint32_t name = names_find(&libraries->names, span_text(line), span_size(line));
    name =
        name != NAME_NONE ? name : names_find(&libraries->names, span_text(bare), span_size(bare));
    return name == NAME_NONE ? FMT_NONE : libraries->named.items[name];
}

/* ---- Statements ---- */

/* Takes up to `most` numbers, and gives how many there were. */
static size_t take_numbers(struct span *rest, double *numbers, size_t most) {
    size_t count = 0;
    double number = 0;
    for (struct span after = *rest;
         count < most && obj_word_is_number(obj_take_word(&after), &number); *rest = after) {
        numbers[count++] = number;
    }
    return count;
}

/* One number stands for all, as a grey does. */
static void read_numbers(struct compilation *c, struct span keyword, struct span rest,
                         double *numbers, size_t wanted) {
    const char *comment = memchr(span_text(rest), '#', span_size(rest));
    double given[3];
    rest = comment == NULL ? rest : span_prefix(rest, (uint32_t)(comment - span_text(rest)));
    size_t count = take_numbers(&rest, given, wanted);
    if (count < wanted && (count != 1 || span_size(rest) > 0)) {
        diagnose(c, DIAG_BAD_MATERIAL, span_size(rest) > 0 ? obj_take_word(&rest) : keyword,
                 "%s takes %s, so this line is skipped", QUOTE(keyword),
                 wanted == 1 ? "a number such as 0.5" : "1 or 3 numbers such as 0.5");
        return;
    }
    for (size_t i = 0; i < wanted; i++) {
        numbers[i] = given[i % count];
    }
}

/* False if the word is no option, and so starts the file's name. */
static bool read_option(struct span option, struct span *rest, struct mtl_map *map) {
    static const char *const of_one_word[] = {"-blendu",     "-blendv",  "-bm",     "-boost", "-cc",
                                              "-colorspace", "-imfchan", "-texres", "-type"};
    double numbers[3];
    if (span_spells(option, "-s") || span_spells(option, "-o")) {
        size_t count = take_numbers(rest, numbers, 3);
        memcpy(span_spells(option, "-s") ? map->scale : map->offset, numbers,
               (count < 2 ? count : 2) * sizeof *numbers);
        return true;
    }
    if (span_spells(option, "-t") || span_spells(option, "-mm")) {
        take_numbers(rest, numbers, 3);
        return true;
    }
    if (span_spells(option, "-clamp")) {
        map->clamps = span_spells(obj_take_word(rest), "on");
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(of_one_word); i++) {
        if (span_spells(option, of_one_word[i])) {
            obj_take_word(rest);
            return true;
        }
    }
    return false;
}

/* A '#' starts a comment only once the name has its ending: "Map #1.png" has none. */
static struct mtl_map read_map(struct span rest) {
    struct mtl_map map = {.scale = {1, 1}};
    for (struct span after = rest; read_option(obj_take_word(&after), &after, &map);) {
        rest = after;
    }
    map.file = span_prefix(rest, 0);
    for (bool may_end = true; span_size(rest) > 0 && !(may_end && *span_text(rest) == '#');) {
        struct span word = obj_take_word(&rest);
        const char *dot = memrchr(span_text(word), '.', span_size(word));
        may_end = dot != NULL && dot[1] != '/' && dot[1] != '\\';
        map.file.end = word.end;
    }
    return map;
}

static void read_statement(struct compilation *c, struct span keyword, struct span rest,
                           struct mtl_material *material) {
    if (span_spells(keyword, "kd")) {
        read_numbers(c, keyword, rest, material->diffuse, 3);
    } else if (span_spells(keyword, "ks")) {
        read_numbers(c, keyword, rest, material->specular, 3);
    } else if (span_spells(keyword, "ns")) {
        read_numbers(c, keyword, rest, &material->exponent, 1);
    } else if (span_spells(keyword, "d")) {
        struct span after = rest;
        bool has_halo = span_spells(obj_take_word(&after), "-halo");
        read_numbers(c, keyword, has_halo ? after : rest, &material->opacity, 1);
    } else if (span_spells(keyword, "tr")) {
        read_numbers(c, keyword, rest, &material->transparency, 1);
    } else if (span_spells(keyword, "illum")) {
        read_numbers(c, keyword, rest, &material->illumination, 1);
    } else if (span_spells(keyword, "map_kd")) {
        material->map = read_map(rest);
    } else if (span_spells(keyword, "map_d")) {
        material->mask = read_map(rest);
    }
}

static void read_library(struct mtl_libraries *libraries, const struct source *file) {
    size_t first = libraries->materials.count;
    for (uint32_t at = 0; (at = source_skip_blanks(file, at)) < file->size;) {
        struct span rest = obj_rest_of_line((struct span){file, at, at});
        struct span keyword = obj_take_word(&rest);
        size_t count = libraries->materials.count;
        if (span_spells(keyword, "newmtl")) {
            add_material(libraries, rest);
        } else if (count > first) {
            read_statement(libraries->reader->c, keyword, rest,
                           &libraries->materials.items[count - 1]);
        }
        at = rest.end;
    }
}

/* ---- Files ---- */

/* This frees the key. */
static bool is_new(struct mtl_libraries *libraries, char *key) {
    size_t count = libraries->tried.starts.count;
    uint32_t number =
        names_intern(&libraries->reader->c->heap, &libraries->tried, key, strlen(key));
    heap_free(key);
    return number == count;
}

static void read_file(struct mtl_libraries *libraries, struct span span, const char *name) {
    struct compilation *c = libraries->reader->c;
    struct file_identity identity;
    if (!is_new(libraries, heap_format(&c->heap, "name %s", name))) {
        return;
    }
    struct source *file =
        search_read_reference(c, &(struct file_reference){span, name, true}, &identity);
    if (file == NULL) {
        libraries->lacks_file = true;
    } else if (!is_new(libraries, heap_format(&c->heap, "file %" PRIu64 " %" PRIu64,
                                              identity.device, identity.serial))) {
        source_discard(file);
    } else if (!source_normalize(&c->heap, file)) {
        diagnose(c, DIAG_SKIPPED_FILE, span, "'%s' is UTF-16; save it as UTF-8", QUOTE(span));
        source_discard(file);
        libraries->lacks_file = true;
    } else {
        HEAP_PUSH(&c->heap, &libraries->files, file);
        read_library(libraries, file);
    }
}

static bool ends_name(struct span word) {
    const char *end = span_text(span_after(word));
    return span_size(word) > 0 &&
           (end[-1] == '"' || (span_size(word) >= 4 && strncasecmp(end - 4, ".mtl", 4) == 0));
}

/* Spaces part the names, and also stand within them. So a name runs up to its ".mtl". */
void mtl_read(struct mtl_libraries *libraries, struct span line) {
    while (span_size(line) > 0 && *span_text(line) != '#') {
        struct span span = obj_take_word(&line);
        while (span_size(line) > 0 && !ends_name(span)) {
            span.end = obj_take_word(&line).end;
        }
        span = ends_name(span) ? span : obj_without_comment(span);
        char *name = obj_file_name(&libraries->reader->c->heap, span);
        read_file(libraries, span, name);
        heap_free(name);
    }
}

void mtl_discard(struct mtl_libraries *libraries) {
    for (size_t i = 0; i < libraries->files.count; i++) {
        source_discard(libraries->files.items[i]);
    }
    HEAP_DISCARD(&libraries->files);
    HEAP_DISCARD(&libraries->materials);
    HEAP_DISCARD(&libraries->named);
    names_discard(&libraries->tried);
    names_discard(&libraries->names);
}
