/* What may stand at a place in CS4451, which follows from the line above. */
#include "compiler/cs4451/grammar.h"
#include "compiler/lsp/cursor.h"

void cursor_find_cs4451_place(struct heap *heap, struct cursor *cursor) {
    const struct source *source = cursor->module->source;
    uint32_t start = cursor_line_start(source, cursor->offset);
    cursor->word = cursor_word_at(source, cursor->offset, CURSOR_BLANKS "#");
    struct lines lines;
    lines_begin(&lines, heap, source);
    const struct line *line = lines_next(&lines);
    for (; line->words.count > 0 && line_word(line, 0).start < start; line = lines_next(&lines)) {
        if (line->kind != LINE_TRANSFORMATION) {
            cursor->group_start = line->kind == LINE_GROUP ? line_word(line, 0).start : UINT32_MAX;
        }
    }
    bool is_own =
        line->words.count > 0 && cursor_line_start(source, line_word(line, 0).start) == start;
    while (is_own && cursor->argument < line->words.count &&
           line_word(line, cursor->argument).end < cursor->word.start) {
        cursor->argument++;
    }
    cursor->previous_line = line->previous_kind;
    cursor->keyword = is_own && line->keyword != NULL && line->kind == line->keyword->token
                          ? line->keyword
                          : NULL;
    bool is_first = cursor->argument == 0;
    bool may_be_name =
        (line->previous_kind == LINE_TRANSFORMATION || line->previous_kind == LINE_SETTING) &&
        (is_first || (is_own && cursor->keyword == NULL));
    if (!cursor_is_in_comment(source, 0, cursor->offset)) {
        cursor->wanted = (is_first ? WANTS_KEYWORD : 0) | (may_be_name ? WANTS_NODE : 0);
    }
    cursor->argument -= !is_first;
    lines_end(&lines);
}
