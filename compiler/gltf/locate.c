/* Jansson keeps neither parents nor positions, so a diagnostic's place is searched for: in the
 * tree, and then along the same path in the text, which is known to be sound JSON. */
#include "compiler/gltf/document.h"

#include <string.h>

/* The steps from the root to a place, last first. */
typedef ARRAY(struct gltf_place) step_list;

/* NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth */
static bool find_steps(struct gltf *g, json_t *from, const json_t *target, step_list *steps) {
    struct gltf_place step = {from, NULL, 0};
    json_t *child = NULL;
    json_array_foreach(from, step.index, child) {
        if (find_steps(g, child, target, steps)) {
            HEAP_PUSH(g->heap, steps, step);
            return true;
        }
    }
    json_object_foreach(from, step.key, child) {
        if (find_steps(g, child, target, steps)) {
            HEAP_PUSH(g->heap, steps, step);
            return true;
        }
    }
    return from == target;
}

static const char *skip_separators(const char *at) {
    return at + strspn(at, " \t\r\n,:");
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static const char *skip_value(const char *at) {
    if (strchr("\"[{", *at) == NULL) {
        return at + strcspn(at, " \t\r\n,]}");
    }
    size_t depth = 0;
    do {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth > 0);
    return at;
}

/* Where a step from the array or object at `owner` leads, or NULL. Of equal keys the last counts.
 */
static const char *follow(const char *owner, struct gltf_place step) {
    const char *found = NULL;
    const char *at = skip_separators(owner + 1);
    for (size_t i = 0; *at != ']' && *at != '}'; i++, at = skip_separators(skip_value(at))) {
        bool matches = step.key == NULL && i == step.index;
        if (*owner == '{') {
            const char *end = skip_string(at);
            size_t size = (size_t)(end - at) - 2;
            matches =
                step.key != NULL && strlen(step.key) == size && memcmp(at + 1, step.key, size) == 0;
            at = skip_separators(end);
        }
        found = matches ? at : found;
    }
    return found;
}

/* A missing value is shown by what should hold it, and an array or an object by its bracket. */
static struct span find_span(const struct source *file, const step_list *steps) {
    const char *at = skip_separators(file->text);
    for (size_t i = steps->count; i-- > 0 && (*at == '[' || *at == '{');) {
        const char *next = follow(at, steps->items[i]);
        if (next == NULL) {
            break;
        }
        at = next;
    }
    const char *end = *at == '[' || *at == '{' ? at + 1 : skip_value(at);
    return (struct span){file, (uint32_t)(at - file->text), (uint32_t)(end - file->text)};
}

struct gltf_location gltf_locate(struct gltf *g, struct gltf_place place) {
    step_list steps = {0};
    HEAP_PUSH(g->heap, &steps, place);
    find_steps(g, (json_t *)g->root, place.owner, &steps);
    const char *path = "";
    for (size_t i = steps.count; i-- > 0;) {
        struct gltf_place step = steps.items[i];
        path = step.key == NULL
                   ? heap_format(g->heap, "%s[%zu]", path, step.index)
                   : heap_format(g->heap, "%s%s%s", path, *path == '\0' ? "" : ".", step.key);
    }
    return (struct gltf_location){path, g->is_binary ? g->reader->whole
                                                     : find_span(g->reader->file, &steps)};
}
