/* A file's table of names, and looking a name up through its imports. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

static size_t key_size(struct span word) {
    return span_size(word) <= LIMIT_NAME_BYTES ? span_size(word) : LIMIT_NAME_BYTES + 1;
}

static uint32_t intern_text(struct resolver *r, const char *text, size_t size) {
    uint32_t name = names_intern(&r->c->heap, &r->names, text, size);
    if (name == r->symbols.count) {
        HEAP_PUSH(&r->c->heap, &r->symbols,
                  (struct symbol){.meaning = {FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE}});
    }
    return name;
}

uint32_t symbols_intern(struct resolver *r, struct span word) {
    return intern_text(r, span_text(word), key_size(word));
}

uint32_t symbols_count_namesakes(struct resolver *r, const struct definition *group) {
    uint32_t name = group->has_id ? symbols_intern(r, group->name) : intern_text(r, "g", 1);
    struct symbol *symbol = &r->symbols.items[name];
    uint32_t line = source_line(group->name.source, group->name.start);
    if (symbol->inline_line != line) {
        uint32_t named = symbol->meaning[NAMES_OF_NODES];
        symbol->inline_line = line;
        symbol->inline_count =
            named != FMT_NONE &&
            source_line(group->name.source, definition_at(r, named)->name.start) == line;
    }
    return symbol->inline_count++;
}

/* A faulty name is still entered, and is reported once, so that one slip gives one error. */
static struct symbol *checked_symbol_of(struct resolver *r, struct span word) {
    uint32_t name = symbols_intern(r, word);
    struct symbol *symbol = &r->symbols.items[name];
    if (!symbol->checked) {
        symbol->checked = true;
        symbol->refused = span_size(word) == 0 || !word_check_name(r->c, word);
    }
    return symbol;
}

static struct span defined_at(const struct resolver *r, enum name_space names, uint32_t meaning) {
    return names == NAMES_OF_VALUES    ? variable_at(r, meaning)->name
           : names == NAMES_OF_IMPORTS ? r->program->imports.items[meaning].name
                                       : definition_at(r, meaning)->name;
}

void symbols_excuse_losses(struct resolver *r) {
    const struct syntax_losses *losses = &r->module->tree.losses;
    for (size_t i = 0; i < losses->names.count; i++) {
        uint32_t name = symbols_intern(r, losses->names.items[i]);
        r->symbols.items[name].excused = true;
    }
    r->lost_definitions += losses->definitions;
}

/* An import's name also stands for its root, so it clashes with a node's. */
bool symbols_define(struct resolver *r, struct span name, enum name_space names, uint32_t meaning) {
    struct symbol *symbol = checked_symbol_of(r, name);
    bool is_import = names == NAMES_OF_NODES && symbol->meaning[NAMES_OF_IMPORTS] != FMT_NONE;
    enum name_space rival = is_import ? NAMES_OF_IMPORTS : names;
    r->lost_definitions += symbol->refused;
    if (symbol->meaning[rival] == FMT_NONE) {
        symbol->meaning[names] = meaning;
        return true;
    }
    if (span_size(name) > 0) {
        diagnose(r->c, DIAG_DUPLICATE_NAME, name, "'%s' is already defined", QUOTE(name));
        diagnose_note(r->c, defined_at(r, rival, symbol->meaning[rival]),
                      is_import ? "it names this import" : "the first definition is here");
    }
    return false;
}

/* ---- Looking up ---- */

static uint32_t meaning_in(const struct resolver *file, struct span name, enum name_space names) {
    uint32_t symbol = names_find(&file->names, span_text(name), key_size(name));
    return symbol == NAME_NONE ? FMT_NONE : file->symbols.items[symbol].meaning[names];
}

/* The import that a name is, or starts with up to a dot. It takes that part off the name. */
static uint32_t take_import(const struct resolver *file, struct span *name) {
    for (uint32_t size = 1; size <= key_size(*name); size++) {
        bool is_whole = size == span_size(*name);
        uint32_t import = is_whole || span_text(*name)[size] == '.'
                              ? meaning_in(file, span_prefix(*name, size), NAMES_OF_IMPORTS)
                              : FMT_NONE;
        if (import != FMT_NONE && size + 1 != span_size(*name)) {
            name->start += is_whole ? size : size + 1;
            return import;
        }
    }
    return FMT_NONE;
}

/* Whether a name starts with that of an import that could not be read. */
static bool has_excused_prefix(const struct resolver *r, struct span name) {
    const char *dot = memchr(span_text(name), '.', key_size(name));
    uint32_t symbol = dot == NULL
                          ? NAME_NONE
                          : names_find(&r->names, span_text(name), (size_t)(dot - span_text(name)));
    return symbol != NAME_NONE && r->symbols.items[symbol].excused;
}

struct lookup symbols_look_up(struct resolver *r, struct span name, enum name_space names) {
    struct lookup lookup = {meaning_in(r, name, names), r, name};
    while (lookup.meaning == FMT_NONE && lookup.file != NULL && span_size(lookup.name) > 0) {
        struct span rest = lookup.name;
        uint32_t import = take_import(lookup.file, &rest);
        if (import == FMT_NONE || (span_size(rest) == 0 && names != NAMES_OF_NODES)) {
            break;
        }
        r->program->imports.items[import].used = true;
        lookup = (struct lookup){FMT_NONE, r->all->imported.items[import], rest};
        if (lookup.file != NULL) {
            lookup.meaning = span_size(rest) == 0 ? lookup.file->module->root
                                                  : meaning_in(lookup.file, rest, names);
        }
    }
    if (lookup.meaning == FMT_NONE && lookup.file == r && has_excused_prefix(r, name)) {
        lookup.file = NULL;
    }
    return lookup;
}

bool symbols_suggest(struct resolver *r, const struct lookup *lookup, struct span use,
                     enum name_space names, struct suggestion *suggestion) {
    const struct resolver *file = lookup->file;
    struct span best = {0};
    for (uint32_t i = 0;
         i < file->symbols.count && r->all->effort + suggestion->effort < SUGGESTION_EFFORT; i++) {
        const uint32_t *meanings = file->symbols.items[i].meaning;
        enum name_space found =
            names == NAMES_OF_NODES && meanings[names] == FMT_NONE ? NAMES_OF_IMPORTS : names;
        suggestion->effort++;
        if (meanings[found] != FMT_NONE &&
            suggestion_offer(suggestion, names_text(&file->names, i))) {
            best = defined_at(r, found, meanings[found]);
        }
    }
    r->all->effort += suggestion->effort;
    if (best.source != NULL) {
        diagnose_note(r->c, best, "did you mean '%.*s%s'?", (int)(lookup->name.start - use.start),
                      span_text(use), suggestion->best);
        diagnose_fix(r->c, lookup->name, "%s", suggestion->best);
    }
    return best.source != NULL;
}

/* For `arm`, which an imported file defines. */
static bool suggest_prefix(struct resolver *r, struct span use, enum name_space names) {
    for (size_t i = 0; i < r->program->imports.count && r->all->effort++ < SUGGESTION_EFFORT; i++) {
        struct span import = r->program->imports.items[i].name;
        const struct resolver *file = r->all->imported.items[i];
        uint32_t meaning =
            import.source == use.source && file != NULL ? meaning_in(file, use, names) : FMT_NONE;
        if (meaning != FMT_NONE) {
            diagnose_note(r->c, defined_at(r, names, meaning), "did you mean '%s.%s'?",
                          QUOTE(import), QUOTE(use));
            diagnose_fix(r->c, use, "%.*s.%.*s", SPAN_ARGUMENTS(import), SPAN_ARGUMENTS(use));
            return true;
        }
    }
    return false;
}

bool symbols_suggest_qualified(struct resolver *r, struct span use, enum name_space names) {
    const char *dot = memchr(span_text(use), '.', span_size(use));
    if (dot == NULL) {
        return suggest_prefix(r, use, names);
    }
    struct lookup lookup = {FMT_NONE, r, span_prefix(use, (uint32_t)(dot - span_text(use)))};
    struct suggestion suggestion = word_suggestion(lookup.name);
    return symbols_suggest(r, &lookup, use, NAMES_OF_IMPORTS, &suggestion);
}

static void explain_undefined(struct resolver *r, struct span use, const struct lookup *lookup,
                              enum name_space names) {
    enum name_space others = names == NAMES_OF_NODES ? NAMES_OF_MATERIALS : NAMES_OF_NODES;
    uint32_t other = meaning_in(lookup->file, lookup->name, others);
    struct suggestion suggestion = word_suggestion(lookup->name);
    if (span_size(lookup->name) == 0) {
        diagnose_hint(r->c, "%s has no root; name one of its definitions, as in %s.name",
                      lookup->file->module->source->name, QUOTE(use));
    } else if (other != FMT_NONE) {
        const struct definition *namesake = definition_at(r, other);
        diagnose_note(r->c, namesake->name, "this '%s' is a %s", QUOTE(lookup->name),
                      syntax_definition_noun(namesake->node.kind));
    } else if (lookup->file != r || !symbols_suggest_qualified(r, use, names)) {
        symbols_suggest(r, lookup, use, names, &suggestion);
    }
}

static void refuse_name(struct resolver *r, struct span use, const struct lookup *lookup,
                        enum name_space names, enum need need) {
    struct compilation *c = r->c;
    if (names == NAMES_OF_MATERIALS) {
        diagnose_leniently(c, DIAG_UNDEFINED_MATERIAL, use, "undefined material '%s'", QUOTE(use));
    } else if (need == NEED_ALWAYS) {
        diagnose(c, DIAG_UNDEFINED_NAME, use, "undefined name '%s'", QUOTE(use));
    } else {
        diagnose_leniently(c, DIAG_UNDEFINED_NAME, use, "undefined name '%s'", QUOTE(use));
    }
    if (diagnose_was_kept(c)) {
        explain_undefined(r, use, lookup, names);
    }
}

/* A misspelt definition is one slip, so only a name's first use is reported. A warning for it does
 * not stand in for an error. */
static void note_undefined(struct resolver *r, struct symbol *symbol, struct span use,
                           const struct lookup *lookup, enum name_space names, enum need need) {
    bool is_error = need == NEED_ALWAYS || !r->c->options->lenient;
    bool is_told = symbol->reported[names] && (!is_error || r->c->diagnostics.broken);
    bool may_be_lost = lookup->file == NULL ||
                       (lookup->file != r && r->c->diagnostics.broken &&
                        (lookup->file->module->tree.losses.root || span_size(lookup->name) == 0));
    if (symbol->excused || symbol->refused || is_told || may_be_lost) {
        return;
    }
    symbol->reported[names] = true;
    if (r->lost_definitions > 0) {
        r->lost_definitions--;
    } else {
        refuse_name(r, use, lookup, names, need);
    }
}

uint32_t symbols_bind(struct resolver *r, const struct syntax *reference, enum name_space names,
                      enum need need) {
    struct symbol *symbol = checked_symbol_of(r, reference->span);
    struct lookup lookup = {.meaning = symbol->meaning[names]};
    if (lookup.meaning == FMT_NONE) {
        lookup = symbols_look_up(r, reference->span, names);
    }
    if (lookup.meaning == FMT_NONE) {
        note_undefined(r, symbol, reference->span, &lookup, names, need);
    } else {
        definition_at(r, lookup.meaning)->used = true;
    }
    return *resolver_binding(r, reference) = lookup.meaning;
}
