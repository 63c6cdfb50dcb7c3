/* The resolver's bindings say what a name means. Only where a mistake has left it with none is the
 * name looked for among the declarations in sight. */
#include "compiler/lsp/mentions.h"

static struct mention mention_in_faulty_text(struct analysis *a, const struct module *module,
                                             uint32_t offset) {
    struct cursor cursor = cursor_at(&a->c.heap, module, offset);
    declaration_list list = declarations_in_sight(a, &cursor);
    struct span word = cursor.word;
    struct declaration found = declarations_find(&list, word);
    const char *dot = memchr(word.source->text + offset, '.', word.end - offset);
    if (found.kind == DECLARES_NOTHING && dot != NULL) {
        word.end = (uint32_t)(dot - word.source->text);
        found = declarations_find(&list, word);
        found = found.kind == DECLARES_IMPORT ? found : (struct declaration){0};
    }
    HEAP_DISCARD(&list);
    HEAP_DISCARD(&cursor.open);
    return (struct mention){word, found.name};
}

/* `name` means `declared`, perhaps by way of imports. An import's name alone means its root. */
static struct mention part_of(const struct program *program, const struct module *module,
                              struct span name, struct span declared, uint32_t offset) {
    for (const struct import *import = NULL;
         module != NULL && module->source != declared.source &&
         (import = import_starting(program, module, name)) != NULL;
         module = import->module) {
        struct span part = span_prefix(name, span_size(import->name));
        if (offset <= part.end) {
            return (struct mention){part, import->name};
        }
        name.start = part.end + 1;
    }
    return (struct mention){name, declared};
}

static struct mention mention_in_reference(struct analysis *a, const struct module *module,
                                           const struct ancestry *ancestry, uint32_t offset) {
    const struct program *program = &a->program;
    struct syntax reference = ancestor(ancestry, 0);
    enum syntax_kind owner = ancestor(ancestry, 1).kind;
    uint32_t binding = module_binding(module, &reference);
    if (binding == FMT_NONE) {
        return mention_in_faulty_text(a, module, offset);
    }
    if (owner == SYNTAX_INSTANCE || owner == SYNTAX_RENDER || owner == SYNTAX_WINDOW ||
        owner == SYNTAX_USE_MATERIAL) {
        return part_of(program, module, reference.span, program->definitions.items[binding].name,
                       offset);
    }
    if ((binding & BINDING_BUILTIN) != 0) {
        return (struct mention){0};
    }
    const struct variable *variable = &program->variables.items[binding];
    return variable->kind == VARIABLE_PARAMETER
               ? (struct mention){reference.span, variable->name}
               : part_of(program, module, reference.span, variable->name, offset);
}

static struct mention mention_within(struct analysis *a, const struct module *module,
                                     const struct ancestry *ancestry, uint32_t offset) {
    enum syntax_kind kind = ancestor(ancestry, 0).kind;
    if (kind == SYNTAX_REFERENCE) {
        return mention_in_reference(a, module, ancestry, offset);
    }
    struct span name = declaration_at(module, ancestry).name;
    if (offset >= name.start && offset < name.end) {
        return (struct mention){name, name};
    }
    return kind == SYNTAX_ERROR || kind == SYNTAX_SKIPPED
               ? mention_in_faulty_text(a, module, offset)
               : (struct mention){0};
}

struct mention mention_at(struct analysis *a, uint32_t offset) {
    const char *at = a->source.text + offset;
    offset -= offset > 0 && !cursor_is_name_byte(*at) && cursor_is_name_byte(at[-1]);
    struct ancestry ancestry = ancestry_of(&a->c.heap, analysis_scene(a), offset);
    struct mention found = mention_within(a, analysis_scene(a), &ancestry, offset);
    /* A faulty name may be bound to a definition that lacks its own. */
    return span_size(found.declared) > 0 ? found : (struct mention){found.span, {0}};
}

/* Whether text could be a whole name, or a whole part of one, as `k` is in `2k` and `a.k`. */
static bool stands_apart(const struct source *source, uint32_t start, uint32_t size) {
    const char *text = source->text + start;
    return (start == 0 || !cursor_is_name_byte(text[-1]) ||
            strchr(".0123456789", text[-1]) != NULL) &&
           (!cursor_is_name_byte(text[size]) || text[size] == '.');
}

mention_list mentions_of(struct analysis *a, const struct module *module, struct span declared,
                         struct heap *heap) {
    const struct source *source = module->source;
    struct ancestry ancestry = ancestry_of(&a->c.heap, module, 0);
    mention_list list = {0};
    for (const char *at = source->text;
         (at = memmem(at, source->size - (size_t)(at - source->text), span_text(declared),
                      span_size(declared))) != NULL;
         at++) {
        uint32_t offset = (uint32_t)(at - source->text);
        if (!stands_apart(source, offset, span_size(declared))) {
            continue;
        }
        ancestry_move(&ancestry, offset);
        struct mention mention = mention_within(a, module, &ancestry, offset);
        if (mention.declared.source == declared.source &&
            mention.declared.start == declared.start && mention.span.start == offset) {
            HEAP_PUSH(heap, &list, (struct byte_range){offset, mention.span.end});
        }
    }
    return list;
}
