#include "compiler/syntax/parse.h"

#include "compiler/cs4451/lines.h"
#include "compiler/scd/keywords.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

/* A complaint about a whole file shows none of it. */
static void drop_text(struct compilation *c) {
    source_discard(c->reading);
}

bool parse_prepare(struct compilation *c) {
    if (source_normalize(c->reading)) {
        return true;
    }
    drop_text(c);
    diagnose(c, DIAG_ENCODING, (struct span){0}, "this file is UTF-16; save it as UTF-8");
    return false;
}

void parse_refuse_size(struct compilation *c, struct span span, const char *name) {
    diagnose(c, DIAG_LIMIT, span, "'%s' is larger than the limit of %d bytes", name,
             LIMIT_SOURCE_BYTES);
}

static bool looks_like_obj(const struct source *source, struct span word) {
    static const char *const openings[] = {"v", "vn", "vt", "o", "mtllib", "usemtl"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (source_spells(source, word, openings[i])) {
            return true;
        }
    }
    return false;
}

static void refuse_format(struct compilation *c, struct span word) {
    const struct source *source = c->reading;
    if (strncmp(source->text, FMT_MAGIC, strlen(FMT_MAGIC)) == 0) {
        drop_text(c);
        diagnose(c, DIAG_UNKNOWN_FORMAT, (struct span){0},
                 "this is a compiled scene, not its source; play it with sceneplay, or look inside "
                 "with --dump");
        return;
    }
    diagnose(
        c, DIAG_UNKNOWN_FORMAT, (struct span){0},
        "this file is in neither scene format: SCD starts with '(', and CS4451 with an element "
        "such as 'cube' or 'group'");
    if (looks_like_obj(source, word)) {
        diagnose_note(c, word, "it looks like OBJ, which a scene uses with (Include shape \"%s\")",
                      source->name);
    } else if (scd_find_keyword(source, word, SCD_FILE) != NULL) {
        diagnose_note(c, word, "is a '(' missing before '%s'?", QUOTE(c, word));
    } else if (word.start > 0) {
        diagnose_note(c, word, "its first word is '%s'", QUOTE(c, word));
    }
    word_explain(c, word);
}

bool parse_scene(struct compilation *c) {
    if (!parse_prepare(c)) {
        return false;
    }
    const struct source *source = c->reading;
    uint32_t start = source_skip_blanks(source, 0);
    struct span word = {start, start + (uint32_t)strcspn(source->text + start, " \t\r\n#\xC2")};
    if (start == source->size) {
        diagnose(c, DIAG_EMPTY_FILE, (struct span){0}, "this scene file is empty%s",
                 memchr(source->text, '#', source->size) == NULL ? "" : ", but for comments");
        return false;
    }
    if (source->text[start] == '(') {
        parse_scd(c);
    } else if (cs4451_recognize(source, word)) {
        c->ast.language = LANGUAGE_CS4451;
        parse_cs4451(c);
    } else {
        refuse_format(c, word);
        return false;
    }
    return true;
}
