/* Splits a CS4451 file into lines of words, and tells what each line is. */
#ifndef COMPILER_CS4451_LINES_H
#define COMPILER_CS4451_LINES_H

#include "compiler/diagnostics/suggest.h"
#include "compiler/syntax/kinds.h"
#include "compiler/syntax/scan.h"

enum scanned {
    SCANNED_END,
    SCANNED_NEWLINE,
    SCANNED_NUMBER,
    SCANNED_WORD
};

struct cs4451_keyword {
    const char *word;
    int token;
    enum syntax_kind kind;
};

struct line_word {
    struct span span;
    bool is_number;
};

struct line {
    ARRAY(struct line_word) words;        /* none at the end of the file */
    const struct cs4451_keyword *keyword; /* that its first word spells, or NULL */
    int kind;                             /* its token */
    int previous_kind;
};

struct lines {
    struct scan scan;
    void *scanner;
    struct line ring[3]; /* the last line given, the one before, and the next */
    size_t current;
    int element;           /* the kind of the latest header */
    bool surveyed;         /* whether the next field is known */
    uint32_t used_as_name; /* a bit for each keyword that is also an element's name */
};

/* Every keyword in turn, from 0, and then NULL. */
const struct cs4451_keyword *cs4451_keyword_at(size_t index);

/* Whether a file that starts with this word is CS4451. */
bool cs4451_recognize(struct span word);

/* The nearest keyword that starts lines of a kind; LINE_UNKNOWN stands for every element. */
struct suggestion cs4451_nearest(struct span word, int kind);

/* `lines` must stay where it is until lines_end. */
void lines_begin(struct lines *lines, struct heap *heap, const struct source *source);
void lines_end(struct lines *lines);

/* A line lasts until two more have been asked for. */
const struct line *lines_next(struct lines *lines);

static inline struct span line_word(const struct line *line, size_t word) {
    return line->words.items[word].span;
}

/* From one of its words to its last. */
static inline struct span line_from(const struct line *line, size_t word) {
    return span_join(line_word(line, word), line_word(line, line->words.count - 1));
}

#endif
