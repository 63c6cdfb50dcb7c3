#include "player/export/glb/asset.h"

#include "common/text.h"
#include "format/limits.h"
#include "format/records.h"
#include "runtime/scene.h"

#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPONENT_SHORT = 5123,
    COMPONENT_INT = 5125,
    COMPONENT_FLOAT = 5126,
    ALIGNMENT = 4,
    LONGEST_PUT = 400
};

static const char *const list_paths[LIST_KINDS] = {
    [LIST_NODES] = "nodes",         [LIST_MESHES] = "meshes",
    [LIST_MATERIALS] = "materials", [LIST_TEXTURES] = "textures",
    [LIST_IMAGES] = "images",       [LIST_SAMPLERS] = "samplers",
    [LIST_CAMERAS] = "cameras",     [LIST_ACCESSORS] = "accessors",
    [LIST_VIEWS] = "bufferViews",   [LIST_LIGHTS] = "extensions/KHR_lights_punctual/lights",
    [LIST_SCENES] = "scenes"};

static const char *const extension_names[EXTENSIONS] = {[EXTENSION_POINTER] = "animation_pointer",
                                                        [EXTENSION_LIGHTS] = "lights_punctual",
                                                        [EXTENSION_UNLIT] = "materials_unlit",
                                                        [EXTENSION_SPECULAR] = "materials_specular",
                                                        [EXTENSION_TRANSMISSION] =
                                                            "materials_transmission",
                                                        [EXTENSION_IOR] = "materials_ior"};

static ssize_t write_to_target(void *cookie, const char *bytes, size_t size) {
    const struct asset *asset = cookie;
    list_append(asset->target, bytes, size);
    return (ssize_t)size;
}

void asset_init(struct asset *asset) {
    *asset = (struct asset){
        .stream = fopencookie(asset, "w", (cookie_io_functions_t){.write = write_to_target})};
    for (enum list_kind kind = 0; kind < LIST_KINDS; kind++) {
        asset->lists[kind] = (struct list){.asset = asset, .kind = kind};
    }
    asset_check(asset, asset->stream != NULL);
}

void asset_free(struct asset *asset) {
    if (asset->stream != NULL) {
        fclose(asset->stream);
    }
    for (enum list_kind kind = 0; kind < LIST_KINDS; kind++) {
        free(asset->lists[kind].bytes.items);
    }
    tdestroy(asset->memo, free);
}

bool asset_charge(struct asset *asset, size_t size) {
    asset->size += size;
    if (asset->size > LIMIT_GLB_BYTES && asset->failure == ASSET_SOUND) {
        asset->failure = ASSET_TOO_LARGE;
    }
    return asset->failure == ASSET_SOUND;
}

void list_append(struct list *list, const void *bytes, size_t size) {
    if (size > 0 && asset_charge(list->asset, size) &&
        asset_check(list->asset, ARRAY_RESERVE(&list->bytes, size))) {
        memcpy(list->bytes.items + list->bytes.count, bytes, size);
        list->bytes.count += size;
    }
}

FILE *list_stream(struct list *list) {
    list->asset->target = list;
    return list->asset->stream;
}

static void align(struct list *list, const char *padding) {
    list_append(list, padding, -list->bytes.count % ALIGNMENT);
}

/* ---- JSON ---- */

void json_put(struct list *json, const char *format, ...) {
    char text[LONGEST_PUT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t size = strlen(text);
    if (!asset_charge(json->asset, size) ||
        !asset_check(json->asset, ARRAY_RESERVE(&json->bytes, size))) {
        return;
    }
    char *end = json->bytes.items + json->bytes.count;
    for (const char *at = text; *at != '\0'; at++) {
        end -= (*at == '}' || *at == ']') && end[-1] == ',';
        *end++ = (char)(*at == '\'' ? '"' : *at);
    }
    json->bytes.count = (size_t)(end - json->bytes.items);
}

void json_put_name(struct list *json, const char *name) {
    json_put(json, "'name':");
    text_write_json(list_stream(json), name);
    fflush(json->asset->stream);
    json_put(json, ",");
}

void json_begin_extension(struct list *json, enum extension extension) {
    json->asset->uses[extension] = true;
    json_put(json, "'KHR_%s':{", extension_names[extension]);
}

struct list *json_begin(struct asset *asset, enum list_kind kind) {
    struct list *json = &asset->lists[kind];
    json->count++;
    list_append(json, "{", 1);
    return json;
}

uint32_t json_end(struct list *json) {
    json_put(json, "},");
    return json_index(json);
}

const char *json_path(const struct list *json) {
    return list_paths[json->kind];
}

/* ---- The buffer ---- */

uint32_t asset_view(struct asset *asset, size_t start, enum view_target target) {
    struct list *json = json_begin(asset, LIST_VIEWS);
    json_put(json, "'buffer':0,'byteOffset':%zu,'byteLength':%zu,", start,
             asset_offset(asset) - start);
    if (target != TARGET_NONE) {
        json_put(json, "'target':%d,", target);
    }
    align(&asset->lists[LIST_BUFFER], "\0\0\0");
    return json_end(json);
}

static struct list *begin_accessor(struct asset *asset, size_t start, int component, size_t count,
                                   unsigned width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    struct list *json = json_begin(asset, LIST_ACCESSORS);
    json_put(json, "'bufferView':%u,'byteOffset':%zu,'componentType':%d,'count':%zu,'type':'%s',",
             asset->lists[LIST_VIEWS].count, asset_offset(asset) - start, component, count,
             types[width - 1]);
    return json;
}

static void put_bound(struct list *json, const float *items, size_t count, unsigned width,
                      bool greatest) {
    json_put(json, "'%s':[", greatest ? "max" : "min");
    for (unsigned k = 0; k < width; k++) {
        float bound = items[k];
        for (size_t i = k; i < count * width; i += width) {
            bound = (items[i] > bound) == greatest ? items[i] : bound;
        }
        json_put(json, "%.9g,", bound);
    }
    json_put(json, "],");
}

uint32_t asset_floats(struct asset *asset, size_t start, const float *items, size_t count,
                      unsigned width, bool bounded) {
    struct list *json = begin_accessor(asset, start, COMPONENT_FLOAT, count, width);
    if (bounded && asset->failure == ASSET_SOUND) {
        put_bound(json, items, count, width, false);
        put_bound(json, items, count, width, true);
    }
    list_append(&asset->lists[LIST_BUFFER], items, count * width * sizeof *items);
    return json_end(json);
}

uint32_t asset_attribute(struct asset *asset, const float *items, size_t count, unsigned width,
                         bool bounded) {
    size_t start = asset_offset(asset);
    uint32_t accessor = asset_floats(asset, start, items, count, width, bounded);
    asset_view(asset, start, TARGET_VERTICES);
    return accessor;
}

uint32_t asset_indices(struct asset *asset, const uint32_t *indices, size_t count,
                       uint32_t vertex_count) {
    size_t start = asset_offset(asset);
    bool is_short = vertex_count <= UINT16_MAX; /* that index itself would restart a strip */
    struct list *json =
        begin_accessor(asset, start, is_short ? COMPONENT_SHORT : COMPONENT_INT, count, 1);
    for (size_t i = 0; i < count; i++) {
        list_append(&asset->lists[LIST_BUFFER], &indices[i],
                    is_short ? sizeof(uint16_t) : sizeof(uint32_t));
    }
    asset_view(asset, start, TARGET_INDICES);
    return json_end(json);
}

/* ---- Storing things once ---- */

static int compare_memos(const void *one, const void *other) {
    const struct memo *a = one;
    const struct memo *b = other;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : memcmp(a->key, b->key, a->size);
}

struct memo *asset_find_memo(struct asset *asset, enum memo_kind kind, const void *key,
                             size_t size) {
    struct memo **found =
        tfind(&(struct memo){key, size, kind, FMT_NONE}, &asset->memo, compare_memos);
    return found == NULL || asset->failure != ASSET_SOUND ? NULL : *found;
}

struct memo *asset_memo(struct asset *asset, enum memo_kind kind, const void *key, size_t size) {
    struct memo *found = asset_find_memo(asset, kind, key, size);
    if (found != NULL || asset->failure != ASSET_SOUND) {
        return found;
    }
    struct memo *made = malloc(sizeof *made + size);
    if (made != NULL) {
        *made = (struct memo){memcpy(made + 1, key, size), size, kind, FMT_NONE};
    }
    if (!asset_check(asset, made != NULL && tsearch(made, &asset->memo, compare_memos) != NULL)) {
        free(made);
        return NULL;
    }
    return made;
}

/* ---- The file ---- */

static void move_list(struct list *document, const char *name, enum list_kind kind) {
    struct list *list = &document->asset->lists[kind];
    json_put(document, "'%s':[", name);
    document->asset->size -= list->bytes.count;
    list_append(document, list->bytes.items, list->bytes.count);
    json_put(document, "],");
    free(list->bytes.items);
    *list = (struct list){0};
}

static struct list *join_lists(struct asset *asset) {
    struct list *json = json_begin(asset, LIST_DOCUMENT);
    json_put(json, "'asset':{'version':'2.0','generator':'sceneplay " SCENE_VERSION "'},");
    bool any = false;
    for (enum extension i = 0; i < EXTENSIONS; i++) {
        if (asset->uses[i]) {
            json_put(json, "%s'KHR_%s',", any ? "" : "'extensionsUsed':[", extension_names[i]);
            any = true;
        }
    }
    json_put(json, "%s'scene':0,", any ? "]," : "");
    move_list(json, list_paths[LIST_SCENES], LIST_SCENES);
    for (enum list_kind kind = 0; kind < LIST_LIGHTS; kind++) {
        if (asset->lists[kind].count > 0) {
            move_list(json, list_paths[kind], kind);
        }
    }
    if (asset->lists[LIST_LIGHTS].count > 0) {
        json_put(json, "'extensions':{'KHR_lights_punctual':{");
        move_list(json, "lights", LIST_LIGHTS);
        json_put(json, "}},");
    }
    if (asset->lists[LIST_CHANNELS].count > 0) {
        json_put(json, "'animations':[{'name':'animation',");
        move_list(json, "channels", LIST_CHANNELS);
        move_list(json, "samplers", LIST_CURVES);
        json_put(json, "}],");
    }
    if (asset_offset(asset) > 0) {
        json_put(json, "'buffers':[{'byteLength':%zu}],", asset_offset(asset));
    }
    json_put(json, "}");
    align(json, "   ");
    return json;
}

struct chunk_header {
    uint32_t size;
    char type[4];
};

static size_t chunk_size(const struct list *list) {
    return list->bytes.count == 0 ? 0 : sizeof(struct chunk_header) + list->bytes.count;
}

static void write_chunk(const struct list *list, const char type[4], FILE *stream) {
    struct chunk_header header = {.size = (uint32_t)list->bytes.count};
    memcpy(header.type, type, sizeof header.type);
    if (header.size > 0) {
        fwrite(&header, sizeof header, 1, stream);
        fwrite(list->bytes.items, 1, list->bytes.count, stream);
    }
}

void asset_write(struct asset *asset, FILE *stream) {
    const struct list *json = join_lists(asset);
    const struct list *buffer = &asset->lists[LIST_BUFFER];
    const struct {
        char magic[4];
        uint32_t version, size;
    } header = {
        {'g', 'l', 'T', 'F'}, 2, (uint32_t)(sizeof header + chunk_size(json) + chunk_size(buffer))};
    if (asset->failure == ASSET_SOUND) {
        fwrite(&header, sizeof header, 1, stream);
        write_chunk(json, "JSON", stream);
        write_chunk(buffer, "BIN", stream);
    }
}
