/* From a file's bytes to its JSON, which is of a version and with extensions that we read. */
#include "compiler/gltf/document.h"
#include "compiler/gltf/gltf.h"

#include <string.h>

#define GLB_MAGIC "glTF"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

static const char *const known_extensions[] = {"KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_unlit", "KHR_mesh_quantization",
                                               "KHR_texture_transform"};

static bool is_glb(const struct source *file) {
    return strncmp(file->text, GLB_MAGIC, strlen(GLB_MAGIC)) == 0;
}

/* A file that is cut short may have lost any one of these keys. */
bool gltf_recognizes(const struct source *file) {
    static const char *const keys[] = {"\"asset\"", "\"accessors\"", "\"bufferViews\"",
                                       "\"meshes\"", "\"scenes\""};
    bool is_json = file->text[source_skip_blanks(file, 0)] == '{';
    for (size_t i = 0; is_json && i < COUNT_OF(keys); i++) {
        if (strstr(file->text, keys[i]) != NULL) {
            return true;
        }
    }
    return is_glb(file);
}

#define REFUSE(g, code, span, ...) (diagnose((g)->c, code, span, __VA_ARGS__), gltf_abandon(g))

static _Noreturn void refuse_version(struct gltf *g, struct span span, const char *version) {
    diagnose(g->c, DIAG_UNSUPPORTED_MODEL, span, "this is glTF %.20s, and Include reads glTF 2.0",
             version);
    diagnose_hint(g->c, "export the model again as glTF 2.0");
    gltf_abandon(g);
}

/* ---- GLB ---- */

static uint32_t word_at(const uint8_t *at) {
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Takes the next chunk off the rest of the file. NULL bytes if it is not of that type. */
static struct gltf_bytes take_chunk(struct gltf *g, struct gltf_bytes *rest, const char type[4]) {
    if (rest->size < CHUNK_HEADER_BYTES) {
        *rest = (struct gltf_bytes){0};
        return *rest;
    }
    struct gltf_bytes chunk = {rest->start + CHUNK_HEADER_BYTES, word_at(rest->start)};
    size_t left = rest->size - CHUNK_HEADER_BYTES;
    if (chunk.size > left) {
        REFUSE(g, DIAG_BAD_MODEL, g->reader->whole,
               "a chunk of this GLB file claims %zu bytes, but only %zu are left", chunk.size,
               left);
    }
    bool is_wanted = memcmp(rest->start + sizeof(uint32_t), type, 4) == 0;
    *rest = (struct gltf_bytes){chunk.start + chunk.size, left - chunk.size};
    return is_wanted ? chunk : (struct gltf_bytes){0};
}

static struct gltf_bytes unwrap(struct gltf *g, struct gltf_bytes file) {
    struct span whole = g->reader->whole;
    if (file.size < GLB_HEADER_BYTES) {
        REFUSE(g, DIAG_BAD_MODEL, whole, "this GLB file is cut short within its header");
    }
    uint32_t version = word_at(file.start + 4);
    uint32_t size = word_at(file.start + 8);
    if (version != 2) {
        refuse_version(g, whole, heap_format(g->heap, "%u", version));
    }
    if (size > file.size) {
        REFUSE(g, DIAG_BAD_MODEL, whole, "this GLB file is cut short: it has %zu of its %u bytes",
               file.size, size);
    }
    struct gltf_bytes rest = {file.start + GLB_HEADER_BYTES,
                              size < GLB_HEADER_BYTES ? 0 : size - GLB_HEADER_BYTES};
    struct gltf_bytes json = take_chunk(g, &rest, "JSON");
    if (json.start == NULL) {
        REFUSE(g, DIAG_BAD_MODEL, whole, "the %u bytes of this GLB file do not start with JSON",
               size);
    }
    while (g->chunk.start == NULL && rest.size > 0) {
        g->chunk = take_chunk(g, &rest, "BIN");
    }
    return json;
}

/* ---- JSON ---- */

static void parse(struct gltf *g, struct gltf_bytes text) {
    while (text.size > 0 && text.start[text.size - 1] == '\0') {
        text.size--; /* some exporters pad with these, in place of spaces */
    }
    json_error_t error;
    g->root = json_loadb((const char *)text.start, text.size,
                         JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (json_is_object(g->root)) {
        return;
    }
    uint32_t end = (uint32_t)error.position;
    struct span span =
        g->is_binary ? g->reader->whole : (struct span){g->reader->file, end - (end > 0), end};
    if (g->root == NULL && json_error_code(&error) == json_error_premature_end_of_input) {
        REFUSE(g, DIAG_BAD_MODEL, span, "this model's JSON is cut short");
    }
    REFUSE(g, DIAG_BAD_MODEL, span, "this model's JSON is malformed: %s",
           g->root == NULL ? error.text : "it is not an object");
}

/* glTF 1 keeps its lists in objects, and need not give its version. */
static void check_version(struct gltf *g) {
    struct gltf_place meshes = gltf_member(g->root, "meshes");
    if (json_is_object(gltf_value(meshes))) {
        refuse_version(g, gltf_locate(g, meshes).span, "1");
    }
    const json_t *asset = gltf_object(g, gltf_required(g, gltf_member(g->root, "asset")));
    struct gltf_place place = gltf_required(g, gltf_member(asset, "version"));
    const char *version = gltf_string(g, place);
    if (version[0] != '2' || (version[1] != '.' && version[1] != '\0')) {
        refuse_version(g, gltf_locate(g, place).span, version);
    }
    place = gltf_member(asset, "minVersion");
    version = gltf_string(g, place);
    if (version != NULL && strverscmp(version, "2.0") > 0) {
        refuse_version(g, gltf_locate(g, place).span, version);
    }
}

static bool is_known(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(known_extensions); i++) {
        if (strcmp(extension, known_extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void check_extensions(struct gltf *g) {
    const json_t *required = gltf_array(g, gltf_member(g->root, "extensionsRequired"));
    for (size_t i = 0; i < json_array_size(required); i++) {
        struct gltf_place place = gltf_required(g, gltf_item(required, i));
        const char *name = gltf_string(g, place);
        if (!is_known(name)) {
            diagnose(g->c, DIAG_UNSUPPORTED_MODEL, gltf_locate(g, place).span,
                     "this model requires the extension %.80s, which Include does not read", name);
            diagnose_hint(g->c, "export the model again without it");
            gltf_abandon(g);
        }
    }
}

void gltf_open(struct gltf *g) {
    struct source *file = g->reader->file;
    g->is_binary = is_glb(file);
    if (!g->is_binary && !source_normalize(&g->c->heap, file)) {
        REFUSE(g, DIAG_ENCODING, g->reader->whole, "this file is UTF-16; save it as UTF-8");
    }
    struct gltf_bytes bytes = {(const uint8_t *)file->text, file->size};
    g->bytes_read = bytes.size;
    parse(g, g->is_binary ? unwrap(g, bytes) : bytes);
    check_version(g);
    check_extensions(g);
}
