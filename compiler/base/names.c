#include "compiler/base/names.h"

#include <string.h>

struct name_key {
    const struct names *names;
    const char *text;
    size_t size;
};

static bool is_name(const void *key, uint32_t name) {
    const struct name_key *wanted = key;
    const char *text = names_text(wanted->names, name);
    return strncmp(text, wanted->text, wanted->size) == 0 && text[wanted->size] == '\0';
}

uint32_t names_intern(struct heap *heap, struct names *names, const char *text, size_t size) {
    struct name_key key = {names, text, strnlen(text, size)};
    uint32_t name = index_intern(heap, &names->index, index_hash(text, key.size, 0), is_name, &key,
                                 (uint32_t)names->starts.count);
    if (name == names->starts.count) {
        HEAP_PUSH(heap, &names->starts, (uint32_t)names->text.count);
        char *copy = HEAP_EXTEND(heap, &names->text, key.size + 1);
        memcpy(copy, text, key.size);
        copy[key.size] = '\0';
    }
    return name;
}

uint32_t names_find(const struct names *names, const char *text, size_t size) {
    struct name_key key = {names, text, strnlen(text, size)};
    return index_find(&names->index, index_hash(text, key.size, 0), is_name, &key);
}

void names_discard(struct names *names) {
    HEAP_DISCARD(&names->text);
    HEAP_DISCARD(&names->starts);
    index_discard(&names->index);
}
