/* Courses number the types of light differently, and a file's material keys tell which it follows.
 */
#include "compiler/resolve/resolver.h"

/* Stanford's 0 is ambient, and the format's other types follow in the same order. */
enum {
    STANFORD_NUMBERING = FMT_LIGHT_AMBIENT
};

struct evidence {
    bool berkeley_keys; /* ka, kd... */
    bool stanford_keys; /* ma, ml... */
    struct span first_numbered_type;
};

static void gather(struct evidence *evidence, const struct syntax *definition) {
    struct syntax type = syntax_find(definition, SYNTAX_TYPE);
    if (type.kind != SYNTAX_NONE && syntax_first(&type).kind != SYNTAX_WORD &&
        evidence->first_numbered_type.source == NULL) {
        evidence->first_numbered_type = type.span;
    }
    for (struct syntax clause = syntax_children(definition); syntax_next(&clause);) {
        if (syntax_is_material_key(clause.kind)) {
            *(syntax_is_stanford_key(clause.span) ? &evidence->stanford_keys
                                                  : &evidence->berkeley_keys) = true;
        }
    }
}

static void warn_of_numbers(struct compilation *c, const struct evidence *evidence) {
    diagnose(c, DIAG_LIGHT_NUMBERING, evidence->first_numbered_type,
             "light types 0 to 3 are read as Berkeley's: directional, point, spot, ambient");
    diagnose_hint(c,
                  "the materials use %s spellings, so write the type by name, as in (type point), "
                  "or pass --light-numbers=berkeley or stanford",
                  evidence->berkeley_keys ? "both the k and the m" : "neither the k nor the m");
}

void resolve_light_numbers(struct resolver *r) {
    struct evidence evidence = {0};
    for (size_t i = r->first_definition; i < r->program->definitions.count; i++) {
        const struct syntax *node = &r->program->definitions.items[i].node;
        if (node->kind == SYNTAX_LIGHT || node->kind == SYNTAX_MATERIAL) {
            gather(&evidence, node);
        }
    }
    enum light_numbers numbers = r->c->options->light_numbers;
    if (numbers == LIGHT_NUMBERS_GUESS && evidence.berkeley_keys != evidence.stanford_keys) {
        numbers = evidence.stanford_keys ? LIGHT_NUMBERS_STANFORD : LIGHT_NUMBERS_BERKELEY;
    }
    if (numbers == LIGHT_NUMBERS_GUESS && evidence.first_numbered_type.source != NULL &&
        !r->c->diagnostics.broken) {
        warn_of_numbers(r->c, &evidence);
    }
    r->module->light_numbering = numbers == LIGHT_NUMBERS_STANFORD ? STANFORD_NUMBERING : 0;
}
