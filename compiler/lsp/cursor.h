/* What may stand at a place in a scene.
 *
 * A tree cannot say, since the text after a cursor is rarely finished. So the compiler's own
 * scanner goes from the start of the statement up to the cursor, and its keywords tell what each
 * bracket that is still open there holds. */
#ifndef COMPILER_LSP_CURSOR_H
#define COMPILER_LSP_CURSOR_H

#include "compiler/cs4451/lines.h"
#include "compiler/lsp/analysis.h"
#include "compiler/scd/keywords.h"

enum wanted {
    WANTS_KEYWORD = 1 << 0,
    WANTS_NODE = 1 << 1,
    WANTS_MATERIAL = 1 << 2,
    WANTS_VALUE = 1 << 3,
    WANTS_PARAMETER = 1 << 4, /* of the instance's child */
    WANTS_CHOICE = 1 << 5,    /* one of a few words, as in (align left) */
    WANTS_FILE = 1 << 6
};

struct open_bracket {
    const struct scd_keyword *keyword; /* NULL for the file, and for an unknown one */
    uint32_t start;
    unsigned outer_place; /* that it stands in */
    unsigned place;       /* what may stand next in it */
    uint32_t words;       /* after its keyword, so far */
    struct span last_word;
    uint32_t inline_child; /* where the definition in an instance starts, or 0 */
    bool has_brackets;
};

struct cursor {
    const struct module *module;
    uint32_t offset;
    struct span word; /* that it touches; perhaps empty. In a file's name, the last step */
    unsigned wanted;  /* enum wanted */

    /* SCD. */
    ARRAY(struct open_bracket) open; /* the file itself comes first */
    bool follows_opening;            /* a '(', which is not yet among those */
    bool is_in_braces;
    bool is_in_string;
    struct span folder; /* the steps of a file's name before `word` */
    struct span callee; /* the name before the innermost '(' of a call, or zero */

    /* CS4451. */
    int previous_line;    /* its token */
    uint32_t group_start; /* of the group whose children are yet to come, or UINT32_MAX */
    const struct cs4451_keyword *keyword; /* that starts this line, or NULL */

    uint32_t argument; /* how many come before it in the call, or else in its bracket or line */
};

struct cursor cursor_at(struct heap *heap, const struct module *module, uint32_t offset);

/* 0 is the innermost. Past the file, it is the file. */
static inline const struct open_bracket *cursor_bracket(const struct cursor *cursor, size_t steps) {
    return &cursor->open.items[steps < cursor->open.count ? cursor->open.count - 1 - steps : 0];
}

static inline enum syntax_kind bracket_kind(const struct open_bracket *bracket) {
    return bracket->keyword == NULL ? SYNTAX_NONE : bracket->keyword->kind;
}

/* Whether a byte may be part of a value's name. */
bool cursor_is_name_byte(char byte);

/* ---- For each language's own file ---- */

#define CURSOR_BLANKS " \t\r\n\f\v"

void cursor_find_scd_place(struct heap *heap, struct cursor *cursor);
void cursor_find_cs4451_place(struct heap *heap, struct cursor *cursor);

/* The run of bytes round an offset that holds no delimiter. */
struct span cursor_word_at(const struct source *source, uint32_t offset, const char *delimiters);

uint32_t cursor_line_start(const struct source *source, uint32_t offset);

/* Whether a comment that starts at `from` or later reaches an offset. */
bool cursor_is_in_comment(const struct source *source, uint32_t from, uint32_t offset);

#endif
