/* What may stand at a place in SCD. */
#include "compiler/lsp/cursor.h"
#include "compiler/scd/tokens.h"

/* The name of a value round an offset. In `2k` it is `k`, and within a number it is zero. */
static struct span name_at(const struct source *source, uint32_t offset) {
    struct span name = {source, offset, offset};
    while (name.start > 0 && cursor_is_name_byte(source->text[name.start - 1])) {
        name.start--;
    }
    while (cursor_is_name_byte(source->text[name.end])) {
        name.end++;
    }
    uint32_t digits = (uint32_t)strspn(span_text(name), "0123456789.");
    name.start += digits;
    return digits > 0 && (name.start > offset || name.start == name.end) ? (struct span){0} : name;
}

/* ---- Brackets ---- */

static struct open_bracket *top(struct cursor *cursor) {
    return &cursor->open.items[cursor->open.count - 1];
}

/* A keyword that belongs further out closes the brackets between, whose ')' are still to come. */
static void open_bracket(struct heap *heap, struct cursor *cursor, struct span opening) {
    struct span head = scd_head(opening);
    const struct scd_keyword *keyword = NULL;
    for (size_t count = cursor->open.count; keyword == NULL && count > 0; count--) {
        keyword = scd_find_keyword(head, cursor->open.items[count - 1].place);
        cursor->open.count = keyword == NULL ? cursor->open.count : count;
    }
    keyword = keyword == NULL ? scd_find_keyword(head, SCD_ANYWHERE) : keyword;
    struct open_bracket *outer = top(cursor);
    struct open_bracket bracket = {keyword, opening.start, outer->place,
                                   .place = keyword == NULL ? 0 : keyword->holds};
    outer->words += bracket_kind(&bracket) == SYNTAX_SIGNATURE;
    outer->inline_child =
        syntax_is_definition(bracket_kind(&bracket)) ? opening.start : outer->inline_child;
    outer->place =
        bracket_kind(&bracket) == SYNTAX_ELSE ? SCD_PAST_ELSE : outer->place & ~(unsigned)SCD_HEADS;
    outer->has_brackets |= bracket_kind(&bracket) != SYNTAX_SIGNATURE;
    HEAP_PUSH(heap, &cursor->open, bracket);
}

static void add_word(struct cursor *cursor, struct span word) {
    struct open_bracket *bracket = top(cursor);
    bracket->place &=
        ~(unsigned)(bracket->words++ == 0 ? SCD_LET_HEAD : SCD_LET_HEAD | SCD_INSTANCE_HEAD);
    bracket->last_word = word;
}

/* ---- Expressions and strings ---- */

struct open_call {
    struct span callee;
    uint32_t commas;
};

/* Follows an expression from just past its '{'. Gives the cursor's offset if it is within, or else
 * that of the ')' or the '{' which shows that the '}' was left out. */
static uint32_t follow_expression(struct heap *heap, struct cursor *cursor, uint32_t at) {
    const struct source *source = cursor->module->source;
    ARRAY(struct open_call) calls = {0};
    for (; at < cursor->offset; at++) {
        char byte = source->text[at];
        if (byte == '{' || (byte == ')' && calls.count == 0)) {
            return at;
        }
        if (byte == '#' && !cursor->is_in_string) {
            at += (uint32_t)strcspn(source->text + at, "\n");
        } else if (byte == '(') {
            HEAP_PUSH(heap, &calls, (struct open_call){name_at(source, at), 0});
        } else if (calls.count > 0) {
            calls.items[calls.count - 1].commas += byte == ',';
            calls.count -= byte == ')';
        }
    }
    cursor->is_in_braces = true;
    cursor->wanted = at == cursor->offset ? WANTS_VALUE : 0; /* past it is in a comment */
    for (size_t i = 0; i < calls.count; i++) {
        if (span_size(calls.items[i].callee) > 0) {
            cursor->callee = calls.items[i].callee;
            cursor->argument = calls.items[i].commas;
        }
    }
    return cursor->offset;
}

/* Whether a bracket's next word is a file's name. */
static bool is_at_file(const struct open_bracket *bracket) {
    const struct scd_keyword *keyword = bracket->keyword;
    switch (keyword == NULL || bracket->has_brackets ? TOKEN_END : keyword->token) {
    case TOKEN_INCLUDE:
    case TOKEN_IMPORT:
        return bracket->words == 1;
    case TOKEN_INLINE_INCLUDE:
    case TOKEN_FILE_KEY:
    case TOKEN_MORPH:
        return bracket->words == 0;
    default:
        return false;
    }
}

/* `start` is just past the opening quote. */
static void follow_string(struct heap *heap, struct cursor *cursor, uint32_t start) {
    const struct source *source = cursor->module->source;
    cursor->is_in_string = true;
    if (is_at_file(top(cursor))) {
        cursor->wanted = WANTS_FILE;
        cursor->word = cursor_word_at(source, cursor->offset, "\"/\\\r\n");
        cursor->folder = (struct span){source, start, cursor->word.start};
        return;
    }
    uint32_t brace = 0;
    for (uint32_t at = start; at < cursor->offset; at += source->text[at] == '\\' ? 2 : 1) {
        brace = source->text[at] == '{' ? at : source->text[at] == '}' ? 0 : brace;
    }
    if (brace > 0 && bracket_kind(top(cursor)) == SYNTAX_TEXT) {
        follow_expression(heap, cursor, brace + 1);
    }
}

/* ---- The place ---- */

static unsigned wanted_in_head(const struct open_bracket *bracket) {
    uint32_t words = bracket->words;
    switch (bracket_kind(bracket)) {
    case SYNTAX_INSTANCE:
        return (bracket->place & SCD_INSTANCE_HEAD) != 0 ? WANTS_NODE : 0;
    case SYNTAX_RENDER:
        return words == 0 ? WANTS_NODE : 0;
    case SYNTAX_USE_MATERIAL:
        return words == 0 ? WANTS_MATERIAL : 0;
    case SYNTAX_LET:
    case SYNTAX_MORPH:
        return words == 1 ? WANTS_VALUE : 0;
    case SYNTAX_FOR:
        return words >= 1 && words <= 3 ? WANTS_VALUE : 0;
    case SYNTAX_IF:
    case SYNTAX_PARAMETER:
    case SYNTAX_ARGUMENT:
        return words == 0 ? WANTS_VALUE : 0;
    case SYNTAX_TYPE:
        return words == 0 ? WANTS_CHOICE | WANTS_VALUE : 0;
    case SYNTAX_VIEW:
    case SYNTAX_ALIGN:
        return words == 0 ? WANTS_CHOICE : 0;
    default:
        return bracket_kind(bracket) >= SYNTAX_TRANSLATE && words < 31 &&
                       syntax_forms(bracket_kind(bracket)) >> words > 1
                   ? WANTS_VALUE
                   : 0;
    }
}

static unsigned wanted_in_bracket(const struct cursor *cursor, const struct open_bracket *bracket) {
    if (cursor->follows_opening || (bracket->place & SCD_OF_NAMES) != 0) {
        return (bracket->place & SCD_ARGUMENTS) != 0  ? WANTS_PARAMETER
               : (bracket->place & SCD_OF_NAMES) != 0 ? 0
                                                      : WANTS_KEYWORD;
    }
    if (is_at_file(bracket)) {
        return WANTS_FILE;
    }
    bool is_past_head = bracket->keyword == NULL || bracket->has_brackets ||
                        bracket->words >= bracket->keyword->words;
    return (is_past_head && bracket->place != 0 ? WANTS_KEYWORD : 0) |
           (bracket->has_brackets ? 0 : wanted_in_head(bracket));
}

/* The start of the last statement that begins above a line. On the line itself, the parser may have
 * been misled by what is half typed. */
static uint32_t statement_above(const struct module *module, uint32_t offset) {
    uint32_t line = cursor_line_start(module->source, offset);
    uint32_t start = 0;
    struct syntax file = syntax_root(&module->tree);
    for (struct syntax statement = syntax_children(&file);
         syntax_next(&statement) && statement.span.start < line;) {
        start = statement.span.start;
    }
    return start;
}

/* Gives where the last token ends. */
static uint32_t scan_to_word(struct heap *heap, struct cursor *cursor) {
    const struct source *source = cursor->module->source;
    uint32_t end = cursor->word.start;
    uint32_t reached = statement_above(cursor->module, end);
    struct scan scan = scan_of(heap, (struct span){source, reached, end});
    void *scanner = NULL;
    scd_scanner_lex_init_extra(&scan, &scanner);
    for (int kind = 0; !cursor->is_in_braces && !cursor->is_in_string &&
                       (kind = scd_scanner_lex(scanner)) != TOKEN_END;) {
        struct span token = scan.token;
        reached = token.end;
        if (kind == TOKEN_OPEN && span_size(token) == 1 &&
            source_skip_blanks(source, token.end) >= end) {
            cursor->follows_opening = true;
        } else if (kind == TOKEN_OPEN) {
            open_bracket(heap, cursor, token);
        } else if (kind == TOKEN_CLOSE) {
            cursor->open.count -= cursor->open.count > 1;
        } else if (kind == TOKEN_LONE_QUOTE && cursor_line_start(source, end) <= token.start) {
            follow_string(heap, cursor, token.start + 1);
        } else if (kind == TOKEN_LONE_OPENING_BRACE) {
            uint32_t past = follow_expression(heap, cursor, token.end);
            scan = scan_of(heap, (struct span){source, past < end ? past : end, end});
            scd_scanner_restart(NULL, scanner);
            top(cursor)->words += !cursor->is_in_braces;
        } else {
            add_word(cursor, token);
        }
    }
    scd_scanner_lex_destroy(scanner);
    return reached;
}

void cursor_find_scd_place(struct heap *heap, struct cursor *cursor) {
    const struct source *source = cursor->module->source;
    cursor->word = cursor_word_at(source, cursor->offset, CURSOR_BLANKS "(){}\"#");
    uint32_t reached = scan_to_word(heap, cursor);
    if (!cursor->is_in_braces && !cursor->is_in_string &&
        !cursor_is_in_comment(source, reached, cursor->word.start)) {
        cursor->wanted = wanted_in_bracket(cursor, top(cursor));
    }
    if (cursor->callee.source == NULL) {
        cursor->argument = top(cursor)->words;
    }
    if ((cursor->wanted & WANTS_VALUE) != 0) {
        struct span name = name_at(source, cursor->offset);
        cursor->wanted = name.source == NULL ? 0 : cursor->wanted;
        cursor->word = name.source == NULL ? cursor->word : name;
    }
}
