#include "compiler/cs4451/lines.h"

#include "compiler/cs4451/grammar.h"

#include <string.h>

DECLARE_SCANNER(cs4451);

enum {
    SHORTEST_FACE = 7 /* words: a colour, a count and three corners */
};

static const struct cs4451_keyword keywords[] = {
    {"group", LINE_GROUP, SYNTAX_GROUP},
    {"cube", LINE_SOLID, SYNTAX_CUBE},
    {"sphere", LINE_SOLID, SYNTAX_SPHERE},
    {"polygon", LINE_POLYGON, SYNTAX_POLYGON},
    {"polygone", LINE_POLYGON, SYNTAX_POLYGON},
    {"mesh", LINE_MESH, SYNTAX_MESH},
    {"ambientlight", LINE_LIGHT, SYNTAX_AMBIENT_LIGHT},
    {"pointlight", LINE_LIGHT, SYNTAX_POINT_LIGHT},
    {"window", LINE_WINDOW, SYNTAX_WINDOW},
    {"identity", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_IDENTITY},
    {"translate", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_TRANSLATE},
    {"scale", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_SCALE},
    {"rotate", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_ROTATE},
    {"rotateX", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_ROTATE_X},
    {"rotateY", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_ROTATE_Y},
    {"rotateZ", LINE_TRANSFORMATION, SYNTAX_TRANSFORMATION + FMT_ROTATE_Z},
    {"size", LINE_SETTING, SYNTAX_SIZE},
    {"lookat", LINE_SETTING, SYNTAX_EYE_AND_TARGET},
    {"perspective", LINE_SETTING, SYNTAX_PERSPECTIVE},
};

const struct cs4451_keyword *cs4451_keyword_at(size_t index) {
    return index < COUNT_OF(keywords) ? &keywords[index] : NULL;
}

static const struct cs4451_keyword *find_keyword(struct span word) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (span_spells(word, keywords[i].word)) {
            return &keywords[i];
        }
    }
    return NULL;
}

static bool is_element(const struct cs4451_keyword *keyword) {
    return keyword != NULL && keyword->token != LINE_TRANSFORMATION &&
           keyword->token != LINE_SETTING;
}

struct suggestion cs4451_nearest(struct span word, int kind) {
    struct suggestion suggestion = suggestion_for(span_text(word), span_size(word));
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (kind == LINE_UNKNOWN ? is_element(&keywords[i]) : keywords[i].token == kind) {
            suggestion_offer(&suggestion, keywords[i].word);
        }
    }
    return suggestion;
}

bool cs4451_recognize(struct span word) {
    return cs4451_nearest(word, LINE_UNKNOWN).best != NULL;
}

/* ---- Reading ---- */

static void read_line(struct lines *lines, struct line *line) {
    line->words.count = 0;
    for (int kind = 0; (kind = cs4451_scanner_lex(lines->scanner)) != SCANNED_END;) {
        if (kind != SCANNED_NEWLINE) {
            HEAP_PUSH(lines->scan.heap, &line->words,
                      (struct line_word){lines->scan.token, kind == SCANNED_NUMBER});
        } else if (line->words.count > 0) {
            break;
        }
    }
    bool starts_with_word = line->words.count > 0 && !line->words.items[0].is_number;
    line->keyword = starts_with_word ? find_keyword(line_word(line, 0)) : NULL;
}

void lines_begin(struct lines *lines, struct heap *heap, const struct source *source) {
    *lines = (struct lines){.scan = scan_of(heap, (struct span){source, 0, source->size})};
    cs4451_scanner_lex_init_extra(&lines->scan, &lines->scanner);
    read_line(lines, &lines->ring[1]);
}

void lines_end(struct lines *lines) {
    cs4451_scanner_lex_destroy(lines->scanner);
    for (size_t i = 0; i < COUNT_OF(lines->ring); i++) {
        HEAP_DISCARD(&lines->ring[i].words);
    }
}

/* ---- Telling a header from names that happen to be keywords ---- */

static bool has_numbers_from(const struct line *line, size_t first) {
    for (size_t i = first; i < line->words.count; i++) {
        if (!line->words.items[i].is_number) {
            return false;
        }
    }
    return line->words.count > first;
}

static uint32_t bit_of(const struct cs4451_keyword *keyword) {
    return keyword == NULL ? 0 : UINT32_C(1) << (keyword - keywords);
}

/* It reads the whole file, once, and only for a line that nothing nearer can settle. */
static bool is_also_name(struct lines *lines, const struct cs4451_keyword *keyword) {
    if (!lines->surveyed) {
        struct lines survey;
        struct line *line = &survey.ring[1];
        for (lines_begin(&survey, lines->scan.heap, lines->scan.token.source);
             line->words.count > 0; read_line(&survey, line)) {
            if (is_element(line->keyword) && line->words.count > 1) {
                lines->used_as_name |= bit_of(find_keyword(line_word(line, 1)));
            }
        }
        lines_end(&survey);
        lines->surveyed = true;
    }
    return (lines->used_as_name & bit_of(keyword)) != 0;
}

static bool may_follow_names(const struct line *line) {
    return line->words.count == 0 || is_element(line->keyword);
}

/* For a line that starts with an element's keyword: unless it can be names, it starts one. A line
 * with numbers does so too, unless they are not a colour and its keyword is also a name. */
static bool starts_element(struct lines *lines, const struct line *line, const struct line *next) {
    if (!may_follow_names(next)) {
        return true;
    }
    int token = line->keyword->token;
    bool has_color = line->words.count == 5 && (token == LINE_SOLID || token == LINE_LIGHT);
    return has_numbers_from(line, 2) && (has_color || !is_also_name(lines, line->keyword));
}

/* ---- Sorting ---- */

static bool second_is_number(const struct line *line) {
    return line->words.count > 1 && line->words.items[1].is_number;
}

/* Whether a line without a keyword was meant to hold numbers. */
static bool is_numeric(const struct line *line) {
    char first = *span_text(line_word(line, 0));
    return (first != '\0' && strchr("+-.0123456789", first) != NULL) || second_is_number(line);
}

static int sort_numbers(const struct lines *lines, const struct line *line) {
    size_t count = line->words.count;
    switch (line->previous_kind) {
    case LINE_LIGHT:
        return LINE_COLOR;
    case LINE_POLYGON:
    case LINE_MESH:
        return count == 1 ? LINE_VERTEX_COUNT : LINE_VERTEX;
    case LINE_VERTEX_COUNT:
    case LINE_VERTEX:
        if (lines->element == LINE_MESH && (count == 1 || count >= SHORTEST_FACE)) {
            return count == 1 ? LINE_FACE_COUNT : LINE_FACE;
        }
        return LINE_VERTEX;
    case LINE_FACE_COUNT:
    case LINE_FACE:
        return LINE_FACE;
    default:
        return LINE_NUMBERS;
    }
}

static bool resembles(const struct line *line, int kind) {
    return cs4451_nearest(line_word(line, 0), kind).best != NULL;
}

/* A line without a keyword. */
static int sort_plain(const struct lines *lines, const struct line *line, const struct line *next) {
    bool is_one_word = line->words.count == 1;
    switch (line->previous_kind) {
    case LINE_GROUP:
        return second_is_number(line) || resembles(line, LINE_TRANSFORMATION) ||
                       !may_follow_names(next)
                   ? LINE_TRANSFORMATION
                   : LINE_NAMES;
    case LINE_TRANSFORMATION:
        return LINE_NAMES;
    case LINE_WINDOW:
    case LINE_SETTING:
        if (second_is_number(line)) {
            return LINE_SETTING;
        }
        return !is_one_word && resembles(line, LINE_UNKNOWN) ? LINE_UNKNOWN : LINE_NAMES;
    case LINE_POLYGON:
    case LINE_MESH:
    case LINE_VERTEX:
        return is_one_word || is_numeric(line) ? sort_numbers(lines, line) : LINE_UNKNOWN;
    default:
        return is_numeric(line) ? sort_numbers(lines, line) : LINE_UNKNOWN;
    }
}

static int sort_line(struct lines *lines, const struct line *line, const struct line *next) {
    const struct cs4451_keyword *keyword = line->keyword;
    if (line->words.count == 0) {
        return LINE_END;
    }
    if (keyword == NULL) {
        return sort_plain(lines, line, next);
    }
    if (line->previous_kind == LINE_TRANSFORMATION) {
        bool is_keyword = is_element(keyword) ? starts_element(lines, line, next)
                                              : keyword->token == LINE_TRANSFORMATION &&
                                                    !is_also_name(lines, keyword);
        return is_keyword ? keyword->token : LINE_NAMES;
    }
    bool is_root = line->previous_kind == LINE_SETTING && line->words.count == 1 &&
                   is_also_name(lines, keyword);
    return is_root ? LINE_NAMES : keyword->token;
}

const struct line *lines_next(struct lines *lines) {
    int previous_kind = lines->ring[lines->current].kind;
    lines->current = (lines->current + 1) % COUNT_OF(lines->ring);
    struct line *line = &lines->ring[lines->current];
    struct line *next = &lines->ring[(lines->current + 1) % COUNT_OF(lines->ring)];
    read_line(lines, next);
    line->previous_kind = previous_kind;
    line->kind = sort_line(lines, line, next);
    if (line->kind == LINE_UNKNOWN || (line->kind != LINE_NAMES && is_element(line->keyword))) {
        lines->element = line->kind;
    }
    return line;
}
