/* The things that a user can hide or edit, and how to find them by name. */
#ifndef RUNTIME_POSE_ELEMENTS_H
#define RUNTIME_POSE_ELEMENTS_H

#include "common/array.h"
#include "format/tables.h"

/* An element is a node, or an instance that is more than a mention. Nodes are numbered first. */
typedef uint32_t element_id;

typedef ARRAY(element_id) element_list;

/* The element that an instance's step in a path names. */
static inline element_id element_of_instance(const struct fmt_tables *tables, uint32_t instance) {
    const struct fmt_instance *record = &tables->instances[instance];
    return record->flags & FMT_INSTANCE_MENTION ? record->child : tables->nodes_count + instance;
}

const char *element_name(const struct fmt_tables *tables, element_id element);

/* A hash table of a file's names, in which a name may have several entries. Making it reads every
 * name once, and a lookup then costs only as much as it finds. */
struct name_index {
    const struct fmt_tables *tables;
    uint32_t mask;
    uint32_t *buckets; /* the first entry of each chain, or FMT_NONE */
    uint32_t *next;    /* for each entry */
    uint32_t *groups;  /* for each instance, the node that holds it */
};

/* False when memory runs out. name_index_free is safe either way, and on a zeroed index. */
bool name_index_init(struct name_index *index, const struct fmt_tables *tables);
void name_index_free(struct name_index *index);

/* Makes `found` the elements that a name means, each once and in order: nodes by their name,
 * instances as "group/instance", or a path's last step. Failing those, it finds the only instance
 * of that name. False when memory runs out. */
bool elements_find(const struct name_index *index, const char *name, element_list *found);

/* The first of those, for one lookup alone: it makes its own index. FMT_NONE if there is none, or
 * no memory. */
element_id element_find(const struct fmt_tables *tables, const char *name);

/* Gives up to two different elements whose instances have this name, and says how many. */
size_t element_namesakes(const struct name_index *index, const char *name, element_id found[2]);

/* A name that elements_find takes, for the caller to free. NULL when memory runs out. */
char *element_full_name(const struct name_index *index, element_id element);

/* The first element of `to` that has the same names as `element` has in `from`, or FMT_NONE. */
element_id element_counterpart(const struct name_index *from, element_id element,
                               const struct name_index *to);

#endif
