/* Opens the font of each Text. Each that a file names is opened, and its fault is reported, once.
 */
#include "common/typeface.h"
#include "compiler/files/search.h"
#include "compiler/resolve/resolver.h"

#include <string.h>

static uint32_t open_font(struct resolution *all, const void *bytes, size_t size,
                          struct span string) {
    struct font font;
    const char *complaint = font_open(&all->c->heap, bytes, size, &font);
    if (complaint != NULL) {
        diagnose(all->c, DIAG_BAD_FONT, string, "%s %s", QUOTE(string), complaint);
        return FMT_NONE;
    }
    HEAP_PUSH(&all->c->heap, &all->program->fonts, font);
    return (uint32_t)all->program->fonts.count - 1;
}

static uint32_t read_font(struct resolution *all, struct span string) {
    struct file_identity identity;
    struct source *file = search_read(all->c, string, false, &identity);
    return file == NULL ? FMT_NONE : open_font(all, file->text, file->size, string);
}

/* A spelling means one file only within the scene file that holds it. The default has none. */
static uint32_t find_font(struct resolution *all, const struct syntax *text) {
    struct syntax clause = syntax_find(text, SYNTAX_FONT);
    struct syntax string = clause.kind == SYNTAX_FONT ? syntax_first(&clause) : clause;
    if (string.kind == SYNTAX_ERROR) {
        return FMT_NONE;
    }
    bool is_default = string.kind == SYNTAX_NONE;
    char *spelling =
        heap_format(&all->c->heap, "%p%.*s", (const void *)string.span.source,
                    (int)span_size(string.span), is_default ? "" : span_text(string.span));
    uint32_t key = names_intern(&all->c->heap, &all->font_spellings, spelling, strlen(spelling));
    heap_free(spelling);
    if (key == all->fonts.count) {
        uint32_t font = is_default
                            ? open_font(all, typeface_bytes, typeface_size, syntax_keyword(text))
                            : read_font(all, string.span);
        HEAP_PUSH(&all->c->heap, &all->fonts, font);
    }
    return all->fonts.items[key];
}

void resolve_fonts(struct resolver *r, uint32_t first) {
    for (uint32_t i = first; i < r->program->definitions.count; i++) {
        if (definition_at(r, i)->node.kind == SYNTAX_TEXT) {
            definition_at(r, i)->asset = find_font(r->all, &definition_at(r, i)->node);
        }
    }
}
