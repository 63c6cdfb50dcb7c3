/* Finds elements by their names. */
#include "runtime/pose/edits.h"

#include <stdio.h>
#include <string.h>

static bool is_named(const struct fmt_tables *tables, uint32_t name, const char *text,
                     size_t size) {
    return strncmp(tables->strings + name, text, size) == 0 && tables->strings[name + size] == '\0';
}

static uint32_t find_node(const struct fmt_tables *tables, const char *name, size_t size) {
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        if (is_named(tables, tables->nodes[i].name, name, size)) {
            return i;
        }
    }
    return FMT_NONE;
}

static uint32_t find_child(const struct fmt_tables *tables, uint32_t node, const char *name,
                           size_t size) {
    const struct fmt_node *group = &tables->nodes[node];
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (is_named(tables, tables->instances[i].name, name, size)) {
            return i;
        }
    }
    return FMT_NONE;
}

size_t element_namesakes(const struct fmt_tables *tables, const char *name, element_id found[2]) {
    size_t count = 0;
    for (uint32_t i = 0; i < tables->instances_count && count < 2; i++) {
        element_id element = element_of_instance(tables, i);
        if (strcmp(tables->strings + tables->instances[i].name, name) == 0 &&
            (count == 0 || element != found[0])) {
            found[count++] = element;
        }
    }
    return count;
}

const char *element_name(const struct fmt_tables *tables, element_id element) {
    return tables->strings + (element < tables->nodes_count
                                  ? tables->nodes[element].name
                                  : tables->instances[element - tables->nodes_count].name);
}

/* "group/instance" is just a path that starts below the root. */
element_id element_find(const struct fmt_tables *tables, const char *name) {
    size_t size = strcspn(name, "/");
    uint32_t node = find_node(tables, name, size);
    if (node == FMT_NONE) {
        element_id namesakes[2];
        return element_namesakes(tables, name, namesakes) == 1 ? namesakes[0] : FMT_NONE;
    }
    element_id element = node;
    while (name[size] == '/') {
        name += size + 1;
        size = strcspn(name, "/");
        uint32_t instance = find_child(tables, node, name, size);
        if (instance == FMT_NONE) {
            return FMT_NONE;
        }
        node = tables->instances[instance].child;
        element = element_of_instance(tables, instance);
    }
    return element;
}

static uint32_t group_of(const struct fmt_tables *tables, uint32_t instance) {
    uint32_t node = 0;
    while (instance - tables->nodes[node].first >= tables->nodes[node].count) {
        node++;
    }
    return node;
}

char *element_full_name(const struct fmt_tables *tables, element_id element) {
    if (element < tables->nodes_count) {
        return strdup(element_name(tables, element));
    }
    const char *group = element_name(tables, group_of(tables, element - tables->nodes_count));
    char *name = NULL;
    return asprintf(&name, "%s/%s", group, element_name(tables, element)) < 0 ? NULL : name;
}

element_id element_counterpart(const struct fmt_tables *from, element_id element,
                               const struct fmt_tables *to) {
    bool is_node = element < from->nodes_count;
    const char *name =
        element_name(from, is_node ? element : group_of(from, element - from->nodes_count));
    uint32_t node = find_node(to, name, strlen(name));
    if (is_node || node == FMT_NONE) {
        return node;
    }
    name = element_name(from, element);
    uint32_t instance = find_child(to, node, name, strlen(name));
    return instance == FMT_NONE ? FMT_NONE : element_of_instance(to, instance);
}
