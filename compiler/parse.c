#include "compiler/parse.h"

#include "compiler/cs4451/cs4451.h"
#include "compiler/cs4451/lines.h"
#include "compiler/scd/keywords.h"
#include "compiler/scd/scd.h"
#include "compiler/syntax/words.h"

#include <string.h>

bool parse_prepare(struct compilation *c, struct source *source) {
    if (source_normalize(&c->heap, source)) {
        return true;
    }
    source_discard(source); /* a complaint about a whole file shows none of it */
    diagnose(c, DIAG_ENCODING, span_of_file(source), "this file is UTF-16; save it as UTF-8");
    return false;
}

static bool looks_like_obj(struct span word) {
    static const char *const openings[] = {"v", "vn", "vt", "o", "mtllib", "usemtl"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (span_spells(word, openings[i])) {
            return true;
        }
    }
    return false;
}

static void refuse_format(struct compilation *c, struct source *source, struct span word) {
    if (strncmp(source->text, FMT_MAGIC, strlen(FMT_MAGIC)) == 0) {
        source_discard(source);
        diagnose(c, DIAG_UNKNOWN_FORMAT, span_of_file(source),
                 "this is a compiled scene, not its source; play it with sceneplay, or look inside "
                 "with --dump");
        return;
    }
    diagnose(
        c, DIAG_UNKNOWN_FORMAT, span_of_file(source),
        "this file is in neither scene format: SCD starts with '(', and CS4451 with an element "
        "such as 'cube' or 'group'");
    if (looks_like_obj(word)) {
        diagnose_note(c, word, "it looks like OBJ, which a scene uses with (Include shape \"%s\")",
                      source->name);
    } else if (scd_find_keyword(word, SCD_FILE) != NULL) {
        diagnose_note(c, word, "is a '(' missing before '%s'?", QUOTE(word));
    } else if (word.start > 0) {
        diagnose_note(c, word, "its first word is '%s'", QUOTE(word));
    }
    word_explain(c, word);
}

bool parse_scene(struct compilation *c, struct source *source, struct syntax_tree *tree) {
    if (!parse_prepare(c, source)) {
        return false;
    }
    uint32_t start = source_skip_blanks(source, 0);
    struct span word = {source, start,
                        start + (uint32_t)strcspn(source->text + start, " \t\r\n#\xC2")};
    if (start == source->size) {
        diagnose(c, DIAG_EMPTY_FILE, span_of_file(source), "this scene file is empty%s",
                 memchr(source->text, '#', source->size) == NULL ? "" : ", but for comments");
        return false;
    }
    bool is_scd = source->text[start] == '(';
    if (!is_scd && !cs4451_recognize(word)) {
        refuse_format(c, source, word);
        return false;
    }
    *tree =
        (struct syntax_tree){.source = source, .language = is_scd ? LANGUAGE_SCD : LANGUAGE_CS4451};
    struct syntax_builder builder = syntax_begin(&c->heap, tree);
    (is_scd ? scd_read : cs4451_read)(c, &builder);
    syntax_finish(&builder);
    return true;
}
