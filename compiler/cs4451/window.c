/* The actions for the window: its title, its size, its camera and the root. */
#include "compiler/cs4451/grammar.h"
#include "compiler/cs4451/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

/* The title is the rest of the line, so it may hold spaces and punctuation. */
void cs4451_window(struct cs4451_parser *p, const struct line *header) {
    cs4451_begin(p, header);
    memset(p->settings, 0, sizeof p->settings);
    syntax_add(p->builder, SYNTAX_WORD, line_from(header, header->words.count > 1));
    if (p->window.source == NULL) {
        p->window = p->header;
        return;
    }
    diagnose(p->c, DIAG_DUPLICATE_WINDOW, p->header, "a second window; a file has exactly one");
    diagnose_note(p->c, p->window, "the first is here");
    p->lacks_line = true;
}

void cs4451_setting(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    struct span word = line_word(line, 0);
    if (line->keyword == NULL) {
        struct suggestion suggestion = cs4451_nearest(word, LINE_SETTING);
        diagnose(c, DIAG_UNKNOWN_KEY, word, "expected size, lookat or perspective, found '%s'",
                 QUOTE(word));
        diagnose_suggestion(c, &suggestion);
        cs4451_reach(p, line);
        p->lacks_line = true;
        return;
    }
    size_t kind = line->keyword->kind - SYNTAX_SIZE;
    if (span_size(p->settings[kind]) > 0) {
        diagnose(c, DIAG_REPEATED, word, "a second '%s'; the last one counts", line->keyword->word);
        diagnose_note(c, p->settings[kind], "the earlier one is here");
    }
    p->settings[kind] = word;
    cs4451_clause(p, line->keyword->kind, line->keyword->word, line, 0, 1);
}

void cs4451_end_window(struct cs4451_parser *p, const struct line *root) {
    static const char *const forms[CS4451_SETTINGS] = {
        "'size width height'", "'lookat', the eye and its target", "'perspective fovy near far'"};
    for (size_t kind = 0; kind < CS4451_SETTINGS; kind++) {
        if (span_size(p->settings[kind]) == 0) {
            cs4451_missing(p, forms[kind]);
        }
    }
    if (root != NULL) {
        cs4451_end_line(p, root, 1, "a window has one root; put several elements in a group");
        syntax_add(p->builder, SYNTAX_REFERENCE, line_word(root, 0));
        cs4451_reach(p, root);
    }
}
