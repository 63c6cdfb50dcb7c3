/* How each keyword and built-in name is written, and what it means. */
#ifndef COMPILER_LSP_GLOSSARY_H
#define COMPILER_LSP_GLOSSARY_H

#include "compiler/cs4451/lines.h"
#include "compiler/diagnostics/diagnostic.h"
#include "compiler/scd/keywords.h"

enum {
    MOST_FORMS = 3
};

struct topic {
    const char *forms[MOST_FORMS]; /* as "(T x y)", "translate x y z" or "min(a, b)" */
    size_t form_count;             /* 0 for a word that it lacks */
    const char *summary;
};

/* `place` is where the keyword stands. */
struct topic glossary_scd(struct heap *heap, const struct scd_keyword *keyword, unsigned place);
struct topic glossary_cs4451(struct heap *heap, const struct cs4451_keyword *keyword);

/* For a name in `builtins`, as it is spelt there, or for "t". */
struct topic glossary_builtin(struct heap *heap, const char *name);

/* The words that a clause chooses among, and then NULL. */
const char *const *glossary_choices(enum syntax_kind clause);

/* All the forms, each on its own lines. */
const char *topic_forms(struct heap *heap, const struct topic *topic);

typedef ARRAY(struct byte_range) form_parameters;

/* Where a form names its values: after its first word, and before any list, bracket or new line. */
form_parameters form_find_parameters(struct heap *heap, const char *form);

#endif
