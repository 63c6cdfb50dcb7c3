/* The index leaves out whatever only repeats an earlier form, and the parts of compounds, so it
 * describes the source. */
#include "runtime/pose/elements.h"

#include <stdlib.h>
#include <string.h>

/* What a name is looked up among. A stem is an instance's name, cut before one of its indices. */
enum space {
    NODES,
    NODES_OF_LINE,
    CHILDREN_OF_GROUP,
    STEMS_OF_GROUP,
    INSTANCES,
    STEMS
};

enum {
    LONGEST_KEY = (1 << 29) - 1 /* as an entry holds it; longer names are cut there */
};

struct key {
    enum space space;
    uint32_t scope;   /* the line or the group, in a space that has one; otherwise 0 */
    const char *name; /* it need not end in a NUL */
    size_t size;
};

const char *element_name(const struct fmt_tables *tables, element_id element) {
    return tables->strings + (element < tables->nodes_count
                                  ? tables->nodes[element].name
                                  : tables->instances[element - tables->nodes_count].name);
}

scene_place element_place(const struct fmt_tables *tables, element_id element) {
    if (element < tables->nodes_count) {
        return (scene_place){fmt_node_source(tables, element), tables->nodes[element].line};
    }
    uint32_t instance = element - tables->nodes_count;
    uint32_t node = tables->node_sources_count == 0 ? tables->nodes_count - 1 : 0;
    while (node + 1 < tables->nodes_count &&
           instance - tables->nodes[node].first >= tables->nodes[node].count) {
        node++;
    }
    return (scene_place){fmt_node_source(tables, node), tables->instances[instance].line};
}

/* ---- The hash table ---- */

static struct key key_of(enum space space, uint32_t scope, const char *name) {
    return (struct key){space, scope, name, strnlen(name, LONGEST_KEY)};
}

/* FNV-1a, folded so that its high bits count. */
static uint32_t hash_of(struct key key) {
    const uint64_t prime = UINT64_C(0x100000001B3);
    uint64_t hash = ((UINT64_C(0xCBF29CE484222325) ^ key.scope) * prime ^ key.space) * prime;
    for (size_t i = 0; i < key.size; i++) {
        hash = (hash ^ (unsigned char)key.name[i]) * prime;
    }
    return (uint32_t)(hash ^ hash >> 32);
}

/* The node that stands for an instance's group. FMT_NONE for a node, or the root's instance. */
static uint32_t group_of(const struct name_index *index, element_id element) {
    uint32_t nodes = index->tables->nodes_count;
    uint32_t form = element < nodes ? FMT_NONE : index->groups[element - nodes];
    return form == FMT_NONE ? FMT_NONE : index->firsts[form];
}

static uint32_t scope_of(const struct name_index *index, enum space space, element_id owner) {
    if (space == CHILDREN_OF_GROUP || space == STEMS_OF_GROUP) {
        return group_of(index, owner);
    }
    return space == NODES_OF_LINE ? index->tables->nodes[owner].line : 0;
}

static bool add_entry(struct name_index *index, enum space space, element_id owner, size_t size) {
    uint32_t hash = hash_of((struct key){space, scope_of(index, space, owner),
                                         element_name(index->tables, owner), size});
    uint32_t *bucket = &index->buckets[hash & index->mask];
    struct name_entry entry = {*bucket, hash, owner, size & LONGEST_KEY, space & 7};
    if (index->entries.count == FMT_NONE || !ARRAY_PUSH(&index->entries, entry)) {
        return false;
    }
    *bucket = (uint32_t)index->entries.count - 1;
    return true;
}

/* Goes through a key's entries, newest first. */
struct matches {
    const struct name_index *index;
    struct key key;
    uint32_t hash;
    uint32_t next;
    element_id owner; /* of the entry at hand */
};

static struct matches matches_of(const struct name_index *index, struct key key) {
    uint32_t hash = hash_of(key);
    return (struct matches){index, key, hash, index->buckets[hash & index->mask], FMT_NONE};
}

static bool next_match(struct matches *m) {
    while (m->next < m->index->entries.count) {
        const struct name_entry *entry = &m->index->entries.items[m->next];
        m->next = entry->next;
        m->owner = entry->owner;
        if (entry->hash == m->hash && entry->space == m->key.space && entry->size == m->key.size &&
            scope_of(m->index, m->key.space, m->owner) == m->key.scope &&
            memcmp(element_name(m->index->tables, m->owner), m->key.name, m->key.size) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- Making the index ---- */

/* The node that stands for what an instance places, or for a node itself. */
static uint32_t node_of(const struct name_index *index, element_id owner) {
    const struct fmt_tables *tables = index->tables;
    return index->firsts[owner < tables->nodes_count
                             ? owner
                             : tables->instances[owner - tables->nodes_count].child];
}

static bool add_node(struct name_index *index, uint32_t node) {
    const struct fmt_tables *tables = index->tables;
    index->firsts[node] = node;
    if (fmt_is_part(tables, node)) {
        return true;
    }
    struct key key = key_of(NODES_OF_LINE, tables->nodes[node].line, element_name(tables, node));
    for (struct matches m = matches_of(index, key); next_match(&m);) {
        if (fmt_shown_kind(tables, m.owner) == fmt_shown_kind(tables, node) &&
            fmt_node_source(tables, m.owner) == fmt_node_source(tables, node)) {
            index->firsts[node] = m.owner;
            return true;
        }
    }
    const char *repeat = memchr(key.name, '~', key.size); /* `arm~2` answers to `arm` too */
    return add_entry(index, NODES_OF_LINE, node, key.size) &&
           add_entry(index, NODES, node, key.size) &&
           (repeat == NULL || add_entry(index, NODES, node, (size_t)(repeat - key.name)));
}

/* An instance that repeats a name still gets entries if it places something else, since a path may
 * go on through either. */
static bool add_instance(struct name_index *index, element_id instance) {
    struct key key =
        key_of(CHILDREN_OF_GROUP, group_of(index, instance), element_name(index->tables, instance));
    index->firsts[instance] = instance;
    for (struct matches m = matches_of(index, key); next_match(&m);) {
        index->firsts[instance] = index->firsts[m.owner];
        if (node_of(index, m.owner) == node_of(index, instance)) {
            return true;
        }
    }
    bool done = add_entry(index, CHILDREN_OF_GROUP, instance, key.size) &&
                add_entry(index, INSTANCES, instance, key.size);
    for (size_t size = 1; size < key.size && done; size++) {
        done = key.name[size] != '[' || (add_entry(index, STEMS_OF_GROUP, instance, size) &&
                                         add_entry(index, STEMS, instance, size));
    }
    return done;
}

static bool fill_index(struct name_index *index) {
    const struct fmt_tables *tables = index->tables;
    memset(index->buckets, 0xFF, ((size_t)index->mask + 1) * sizeof *index->buckets);
    memset(index->placers, 0xFF, tables->nodes_count * sizeof *index->placers);
    index->groups[fmt_root_instance(tables)] = FMT_NONE;
    bool done = true;
    for (uint32_t node = 0; node < tables->nodes_count && done; node++) {
        const struct fmt_node *record = &tables->nodes[node];
        done = add_node(index, node);
        for (uint32_t i = record->first; i - record->first < record->count && done; i++) {
            index->groups[i] = node;
            uint32_t *placer = &index->placers[tables->instances[i].child];
            *placer = i < *placer ? i : *placer;
            index->firsts[tables->nodes_count + i] = tables->nodes_count + i;
            done = fmt_is_compound(tables, node) || add_instance(index, tables->nodes_count + i);
        }
    }
    return done && add_instance(index, tables->nodes_count + fmt_root_instance(tables));
}

bool name_index_init(struct name_index *index, const struct fmt_tables *tables) {
    uint32_t elements = tables->nodes_count + tables->instances_count;
    size_t buckets = (size_t)2 << (32 - __builtin_clz(elements));
    *index = (struct name_index){
        .tables = tables,
        .mask = (uint32_t)(buckets - 1),
        .buckets = reallocarray(NULL, buckets, sizeof *index->buckets),
        .firsts = reallocarray(NULL, elements, sizeof *index->firsts),
        .groups = reallocarray(NULL, tables->instances_count, sizeof *index->groups),
        .placers = reallocarray(NULL, tables->nodes_count, sizeof *index->placers)};
    bool done = index->buckets != NULL && index->firsts != NULL && index->groups != NULL &&
                index->placers != NULL && fill_index(index);
    if (!done) {
        name_index_free(index);
    }
    return done;
}

void name_index_free(struct name_index *index) {
    free(index->buckets);
    free(index->entries.items);
    free(index->firsts);
    free(index->groups);
    free(index->placers);
    *index = (struct name_index){0};
}

/* ---- Finding names ---- */

static bool add_matches(const struct name_index *index, struct key key, element_list *list) {
    for (struct matches m = matches_of(index, key); next_match(&m);) {
        if (!ARRAY_PUSH(list, m.owner)) {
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

/* The element that an entry's owner means. */
static element_id element_of(const struct name_index *index, element_id owner) {
    uint32_t nodes = index->tables->nodes_count;
    return index->firsts[owner < nodes ? owner : element_of_instance(index->tables, owner - nodes)];
}

/* Replaces each owner by what it means, and leaves those in order, each once. */
static void convert(const struct name_index *index, element_list *list,
                    element_id (*meaning)(const struct name_index *, element_id)) {
    if (list->count == 0) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = meaning(index, list->items[i]);
    }
    qsort(list->items, list->count, sizeof *list->items, compare_elements);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i] != list->items[kept - 1]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

/* Replaces the owners by those of their children that have a name. */
static bool take_step(const struct name_index *index, const char *name, size_t size, bool stems,
                      element_list *list) {
    element_list parents = *list;
    *list = (element_list){0};
    convert(index, &parents, node_of);
    bool done = true;
    for (size_t i = 0; i < parents.count && done; i++) {
        uint32_t group = parents.items[i];
        done =
            add_matches(index, (struct key){CHILDREN_OF_GROUP, group, name, size}, list) &&
            (!stems || add_matches(index, (struct key){STEMS_OF_GROUP, group, name, size}, list));
    }
    free(parents.items);
    return done;
}

/* "group/instance" is just a path that starts below the root. A full name has no stems, and may end
 * in a slash. */
static bool follow_path(const struct name_index *index, const char *name, bool is_full,
                        element_list *found) {
    const char *end = strchrnul(name, '/');
    found->count = 0;
    bool done = add_matches(index, (struct key){NODES, 0, name, (size_t)(end - name)}, found);
    while (done && *end == '/' && !(is_full && end[1] == '\0')) {
        name = end + 1;
        end = strchrnul(name, '/');
        done = take_step(index, name, (size_t)(end - name), !is_full, found);
    }
    convert(index, found, *end == '/' ? node_of : element_of);
    return done;
}

/* Of those that clash with the newest, it gives the oldest. */
bool element_is_ambiguous(const struct name_index *index, const char *name, element_id found[2]) {
    element_id newest = FMT_NONE;
    bool ambiguous = false;
    for (enum space space = INSTANCES; space <= STEMS; space++) {
        for (struct matches m = matches_of(index, key_of(space, 0, name)); next_match(&m);) {
            newest = newest == FMT_NONE ? m.owner : newest;
            if (element_of(index, m.owner) != element_of(index, newest) &&
                group_of(index, m.owner) != group_of(index, newest)) {
                found[0] = element_of(index, m.owner);
                found[1] = element_of(index, newest);
                ambiguous = true;
            }
        }
    }
    return ambiguous;
}

bool elements_find(const struct name_index *index, const char *name, element_list *found) {
    element_id clash[2];
    bool done = follow_path(index, name, false, found);
    if (done && found->count == 0 && !element_is_ambiguous(index, name, clash)) {
        done = add_matches(index, key_of(INSTANCES, 0, name), found) &&
               add_matches(index, key_of(STEMS, 0, name), found);
        convert(index, found, element_of);
    }
    return done;
}

/* ---- Full names ---- */

static bool shares_name(const struct name_index *index, uint32_t node) {
    struct matches m = matches_of(index, key_of(NODES, 0, element_name(index->tables, node)));
    size_t count = 0;
    while (count < 2 && next_match(&m)) {
        count++;
    }
    return count == 2;
}

/* An instance of a node, if the node's name is not enough; otherwise the node. */
static element_id way_to(const struct name_index *index, uint32_t node) {
    uint32_t placer = index->placers[node];
    return placer != FMT_NONE && shares_name(index, node) ? index->tables->nodes_count + placer
                                                          : node;
}

/* The step before that one in a full name, or FMT_NONE. */
static element_id step_before(const struct name_index *index, element_id step) {
    uint32_t nodes = index->tables->nodes_count;
    uint32_t group = step < nodes ? FMT_NONE : index->groups[step - nodes];
    return group == FMT_NONE ? FMT_NONE : way_to(index, group);
}

/* It is measured, and then written backwards with a slash after each step. */
char *element_full_name(const struct name_index *index, element_id element) {
    const struct fmt_tables *tables = index->tables;
    element_id last = element < tables->nodes_count ? way_to(index, element) : element;
    size_t size = strlen(element_name(tables, last)) + 1;
    for (element_id step = last; (step = step_before(index, step)) != FMT_NONE;) {
        size += strlen(element_name(tables, step)) + 1;
    }
    char *name = calloc(size + 1, 1);
    if (name == NULL) {
        return NULL;
    }
    char *start = name + size;
    for (element_id step = last; step != FMT_NONE; step = step_before(index, step)) {
        size_t length = strlen(element_name(tables, step));
        *--start = '/';
        start = memcpy(start - length, element_name(tables, step), length);
    }
    if (last == element) {
        name[size - 1] = '\0';
    }
    return name;
}

bool elements_find_full_name(const struct name_index *index, const char *name,
                             element_list *found) {
    return follow_path(index, name, true, found);
}

element_id element_counterpart(const struct name_index *from, element_id element,
                               const struct name_index *to) {
    char *name = element_full_name(from, element);
    element_list found = {0};
    bool done = name != NULL && elements_find_full_name(to, name, &found);
    element_id first = done && found.count > 0 ? found.items[0] : FMT_NONE;
    free(name);
    free(found.items);
    return first;
}
