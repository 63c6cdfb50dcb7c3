/* The index has an entry for each node, then one for each instance within its group, and then one
 * for each instance wherever it is. */
#include "runtime/pose/elements.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A scope is a group's node, or one of these. */
#define AMONG_NODES (FMT_NONE - 1)
#define AMONG_INSTANCES (FMT_NONE - 2)

struct key {
    uint32_t scope;
    const char *name; /* it need not end in a NUL */
    size_t size;
};

const char *element_name(const struct fmt_tables *tables, element_id element) {
    return tables->strings + (element < tables->nodes_count
                                  ? tables->nodes[element].name
                                  : tables->instances[element - tables->nodes_count].name);
}

static struct key key_of(uint32_t scope, const char *name) {
    return (struct key){scope, name, strlen(name)};
}

static uint32_t instance_of_entry(const struct fmt_tables *tables, uint32_t entry) {
    uint32_t instance = entry - tables->nodes_count;
    return instance < tables->instances_count ? instance : instance - tables->instances_count;
}

static struct key key_of_entry(const struct name_index *index, uint32_t entry) {
    const struct fmt_tables *tables = index->tables;
    if (entry < tables->nodes_count) {
        return key_of(AMONG_NODES, element_name(tables, entry));
    }
    uint32_t instance = instance_of_entry(tables, entry);
    bool in_group = entry == tables->nodes_count + instance;
    return key_of(in_group ? index->groups[instance] : AMONG_INSTANCES,
                  tables->strings + tables->instances[instance].name);
}

/* FNV-1a, folded so that its high bits count. */
static uint32_t *bucket_of(const struct name_index *index, struct key key) {
    const uint64_t prime = UINT64_C(0x100000001B3);
    uint64_t hash = (UINT64_C(0xCBF29CE484222325) ^ key.scope) * prime;
    for (size_t i = 0; i < key.size; i++) {
        hash = (hash ^ (unsigned char)key.name[i]) * prime;
    }
    return &index->buckets[(hash ^ hash >> 32) & index->mask];
}

bool name_index_init(struct name_index *index, const struct fmt_tables *tables) {
    uint32_t entries = tables->nodes_count + 2 * tables->instances_count;
    size_t buckets = (size_t)1 << (32 - __builtin_clz(entries));
    *index = (struct name_index){
        .tables = tables,
        .mask = (uint32_t)(buckets - 1),
        .buckets = reallocarray(NULL, buckets, sizeof *index->buckets),
        .next = reallocarray(NULL, entries, sizeof *index->next),
        .groups = reallocarray(NULL, tables->instances_count, sizeof *index->groups)};
    if (index->buckets == NULL || index->next == NULL || index->groups == NULL) {
        return false;
    }
    memset(index->buckets, 0xFF, buckets * sizeof *index->buckets);
    memset(index->groups, 0xFF, tables->instances_count * sizeof *index->groups);
    for (uint32_t node = 0; node < tables->nodes_count; node++) {
        for (uint32_t i = 0; i < tables->nodes[node].count; i++) {
            index->groups[tables->nodes[node].first + i] = node;
        }
    }
    for (uint32_t entry = entries; entry-- > 0;) {
        uint32_t *bucket = bucket_of(index, key_of_entry(index, entry));
        index->next[entry] = *bucket;
        *bucket = entry;
    }
    return true;
}

void name_index_free(struct name_index *index) {
    free(index->buckets);
    free(index->next);
    free(index->groups);
}

/* The key's next entry after that one, or with FMT_NONE its first. FMT_NONE at the end. */
static uint32_t next_entry(const struct name_index *index, struct key key, uint32_t entry) {
    entry = entry == FMT_NONE ? *bucket_of(index, key) : index->next[entry];
    for (; entry != FMT_NONE; entry = index->next[entry]) {
        struct key other = key_of_entry(index, entry);
        if (other.scope == key.scope && other.size == key.size &&
            memcmp(other.name, key.name, key.size) == 0) {
            break;
        }
    }
    return entry;
}

static element_id element_of_entry(const struct fmt_tables *tables, uint32_t entry) {
    return entry < tables->nodes_count || entry == FMT_NONE
               ? entry
               : element_of_instance(tables, instance_of_entry(tables, entry));
}

size_t element_namesakes(const struct name_index *index, const char *name, element_id found[2]) {
    struct key key = key_of(AMONG_INSTANCES, name);
    size_t count = 0;
    for (uint32_t entry = FMT_NONE;
         count < 2 && (entry = next_entry(index, key, entry)) != FMT_NONE;) {
        element_id element = element_of_entry(index->tables, entry);
        if (count == 0 || element != found[0]) {
            found[count++] = element;
        }
    }
    return count;
}

/* Adds the elements that a key names. */
static bool add_matches(const struct name_index *index, struct key key, element_list *list) {
    for (uint32_t entry = FMT_NONE; (entry = next_entry(index, key, entry)) != FMT_NONE;) {
        if (!ARRAY_PUSH(list, element_of_entry(index->tables, entry))) {
            return false;
        }
    }
    return true;
}

static int compare_elements(const void *left, const void *right) {
    element_id a = *(const element_id *)left;
    element_id b = *(const element_id *)right;
    return (a > b) - (a < b);
}

static void sort_uniquely(element_list *list) {
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_elements);
        size_t kept = 1;
        for (size_t i = 1; i < list->count; i++) {
            if (list->items[i] != list->items[kept - 1]) {
                list->items[kept++] = list->items[i];
            }
        }
        list->count = kept;
    }
}

/* Replaces the elements by those of their children that have a name. */
static bool take_step(const struct name_index *index, const char *name, size_t size,
                      element_list *list) {
    const struct fmt_tables *tables = index->tables;
    element_list parents = *list;
    *list = (element_list){0};
    for (size_t i = 0; i < parents.count; i++) {
        if (parents.items[i] >= tables->nodes_count) {
            parents.items[i] = tables->instances[parents.items[i] - tables->nodes_count].child;
        }
    }
    sort_uniquely(&parents);
    bool done = true;
    for (size_t i = 0; i < parents.count && done; i++) {
        done = add_matches(index, (struct key){parents.items[i], name, size}, list);
    }
    free(parents.items);
    return done;
}

/* "group/instance" is just a path that starts below the root. */
bool elements_find(const struct name_index *index, const char *name, element_list *found) {
    size_t size = strcspn(name, "/");
    found->count = 0;
    bool done = add_matches(index, (struct key){AMONG_NODES, name, size}, found);
    if (done && found->count == 0) {
        element_id namesakes[2];
        return element_namesakes(index, name, namesakes) != 1 || ARRAY_PUSH(found, namesakes[0]);
    }
    while (done && name[size] == '/') {
        name += size + 1;
        size = strcspn(name, "/");
        done = take_step(index, name, size, found);
    }
    sort_uniquely(found);
    return done;
}

element_id element_find(const struct fmt_tables *tables, const char *name) {
    struct name_index index;
    element_list found = {0};
    bool done = name_index_init(&index, tables) && elements_find(&index, name, &found);
    element_id first = done && found.count > 0 ? found.items[0] : FMT_NONE;
    name_index_free(&index);
    free(found.items);
    return first;
}

/* The node that holds an element. FMT_NONE if it is a node itself, or the root's instance. */
static uint32_t group_of(const struct name_index *index, element_id element) {
    uint32_t nodes = index->tables->nodes_count;
    return element < nodes ? FMT_NONE : index->groups[element - nodes];
}

char *element_full_name(const struct name_index *index, element_id element) {
    const char *own = element_name(index->tables, element);
    uint32_t group = group_of(index, element);
    if (group == FMT_NONE) {
        return strdup(own);
    }
    char *name = NULL;
    return asprintf(&name, "%s/%s", element_name(index->tables, group), own) < 0 ? NULL : name;
}

element_id element_counterpart(const struct name_index *from, element_id element,
                               const struct name_index *to) {
    uint32_t group = group_of(from, element);
    uint32_t scope = AMONG_NODES;
    if (group != FMT_NONE) {
        scope = next_entry(to, key_of(AMONG_NODES, element_name(from->tables, group)), FMT_NONE);
    }
    struct key key = key_of(scope, element_name(from->tables, element));
    return scope == FMT_NONE ? FMT_NONE
                             : element_of_entry(to->tables, next_entry(to, key, FMT_NONE));
}
