/* Checks everything that code which reads the tables relies on, in time linear in their size. */
#ifndef FORMAT_VERIFY_H
#define FORMAT_VERIFY_H

#include "format/tables.h"

struct fmt_verifier {
    const struct fmt_tables *tables;
    uint32_t version;
    uint16_t *depths; /* room for each node's */

    /* The record being checked and, after a failure, the rule that it broke. */
    enum fmt_section_kind section;
    uint32_t record;
    const char *rule;
};

/* On success the root's entry in `depths` is the length of the longest path. */
bool fmt_verify(struct fmt_verifier *verifier);

/* ---- For the verifier's own files ---- */

bool fmt_verify_programs(struct fmt_verifier *v);
bool fmt_verify_meshes(struct fmt_verifier *v);
bool fmt_verify_textures(struct fmt_verifier *v);
bool fmt_verify_graph(struct fmt_verifier *v);
bool fmt_verify_extensions(struct fmt_verifier *v);

/* Fails the calling function, whose verifier is `v`, unless the condition holds. */
#define REQUIRE(condition, broken_rule) \
    do {                                \
        if (!(condition)) {             \
            v->rule = (broken_rule);    \
            return false;               \
        }                               \
    } while (0)

/* A loop over a section's records that keeps the verifier's place. */
#define FOR_EACH_RECORD(kind, field) \
    for (v->section = (kind), v->record = 0; v->record < v->tables->field##_count; v->record++)

/* Whether `count` items from `first` lie among `total`. It subtracts, so it cannot overflow. */
static inline bool fmt_within(uint64_t first, uint64_t count, uint64_t total) {
    return first <= total && count <= total - first;
}

/* Whether such a run starts where the last one ended, at *end, which it then moves on. Runs that
 * tile their section cannot overlap, which is what keeps checking them linear. */
static inline bool fmt_tiles(uint64_t *end, uint64_t first, uint64_t count, uint64_t total) {
    bool follows = first == *end && fmt_within(first, count, total);
    *end += count;
    return follows;
}

static inline bool fmt_is_tuple(const struct fmt_tables *t, fmt_tuple tuple, uint32_t length) {
    return tuple & FMT_ANIMATED ? fmt_within(tuple ^ FMT_ANIMATED, length, t->references_count)
                                : fmt_within(tuple, length, t->constants_count);
}

static inline bool fmt_is_tuple_or_none(const struct fmt_tables *t, fmt_tuple tuple,
                                        uint32_t length) {
    return tuple == FMT_NONE || fmt_is_tuple(t, tuple, length);
}

#endif
