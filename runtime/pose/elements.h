/* The things that a user can hide or edit, and how to find them by name.
 *
 * A definition that takes arguments is compiled to several nodes, its forms, which share its name,
 * kind, file and line. They are one element. So are the instances that have one name within those
 * forms, or on both branches of an If. The first of them stands for the rest. */
#ifndef RUNTIME_POSE_ELEMENTS_H
#define RUNTIME_POSE_ELEMENTS_H

#include "common/array.h"
#include "format/tables.h"
#include "runtime/scene.h"

/* An element is a node, or an instance that is more than a mention. Nodes are numbered first. The
 * parts of a compound, and their instances, have numbers but no names. */
typedef uint32_t element_id;

typedef ARRAY(element_id) element_list;

/* The element that an instance's step in a path names. */
static inline element_id element_of_instance(const struct fmt_tables *tables, uint32_t instance) {
    const struct fmt_instance *record = &tables->instances[instance];
    return record->flags & FMT_INSTANCE_MENTION ? record->child : tables->nodes_count + instance;
}

const char *element_name(const struct fmt_tables *tables, element_id element);

/* Where an element is written. For an instance in a scene of several files, it searches the nodes.
 */
scene_place element_place(const struct fmt_tables *tables, element_id element);

/* A hash table of a file's names, in which a name may have several entries. Making it reads every
 * name once, and a lookup then costs only as much as it finds, however many forms there are. */
struct name_index {
    const struct fmt_tables *tables;
    uint32_t mask;
    uint32_t *buckets; /* the first entry of each chain, or FMT_NONE */
    ARRAY(struct name_entry) entries;
    element_id *firsts; /* for each node and instance, the one that stands for it */
    uint32_t *groups;   /* for each instance, the node that holds it, or FMT_NONE */
    uint32_t *placers;  /* for each node, its first instance, or FMT_NONE */
};

struct name_entry {
    uint32_t next; /* in its chain */
    uint32_t hash;
    element_id owner;   /* a node or an instance, perhaps a mention */
    uint32_t size : 29; /* of the key, which is the owner's name or the start of that */
    uint32_t space : 3;
};

/* False when memory runs out, which leaves it zeroed. name_index_free is safe either way. */
bool name_index_init(struct name_index *index, const struct fmt_tables *tables);
void name_index_free(struct name_index *index);

/* Makes `found` the elements that a name means, each once and in order: nodes by their name,
 * instances as "group/instance", or a path's last step. Failing those, it finds the instances of
 * that name, if one group has them all. An instance's name may leave off indices: "cell" and
 * "cell[2]" both find cell[2][0]. False when memory runs out. */
bool elements_find(const struct name_index *index, const char *name, element_list *found);

/* Whether instances of this name stand for different elements in different groups, and if so, two
 * of those. */
bool element_is_ambiguous(const struct name_index *index, const char *name, element_id found[2]);

/* A name that tells an element from the others, for the caller to free; NULL when memory runs out.
 * It is a path from the nearest definition that has a name to itself. An instance's suits
 * elements_find; a node that shares its name is the path of an instance of it, and a slash. */
char *element_full_name(const struct name_index *index, element_id element);

/* Makes `found` the elements that a full name means, which may come from another file. */
bool elements_find_full_name(const struct name_index *index, const char *name, element_list *found);

/* The first element of `to` that has the full name that `element` has in `from`. FMT_NONE if there
 * is none, or no memory. */
element_id element_counterpart(const struct name_index *from, element_id element,
                               const struct name_index *to);

#endif
