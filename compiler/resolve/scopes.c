/* Scopes of values. Each spelling's symbol holds its innermost meaning, and entering a scope keeps
 * the meanings that it hides on a stack. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

/* ---- Declaring ---- */

/* An expression reads `arm-length` as two names, which are not further mistakes. */
static void excuse_parts(struct resolver *r, struct span name) {
    struct span part = span_prefix(name, 0);
    for (; part.end <= name.end; part.end++) {
        if (part.end == name.end || name.source->text[part.end] == '-') {
            uint32_t symbol = symbols_intern(r, part);
            r->symbols.items[symbol].reported[NAMES_OF_VALUES] = true;
            part.start = part.end + 1;
        }
    }
}

static void check_value_name(struct resolver *r, struct span name) {
    struct compilation *c = r->c;
    if (span_spells(name, "t")) {
        diagnose(c, DIAG_BAD_NAME, name, "'%s' is the frame number, and cannot be defined",
                 QUOTE(name));
    } else if (word_check_name(c, name) && !word_is_value_name(name, false)) {
        diagnose(c, DIAG_BAD_NAME, name,
                 "'%s' cannot name a value: that takes letters, digits and '_', and no digit first",
                 QUOTE(name));
        excuse_parts(r, name);
    }
}

static void add_variable(struct resolver *r, struct variable variable) {
    check_value_name(r, variable.name);
    variable.module = r->module;
    variable.scope = (uint32_t)r->program->scopes.count;
    HEAP_PUSH(&r->c->heap, &r->program->variables, variable);
}

/* Of the variables that have been added since `first`. */
static uint32_t add_scope(struct resolver *r, size_t first, size_t parameter_count,
                          uint32_t depth) {
    struct program *program = r->program;
    if (parameter_count > LIMIT_PARAMETERS) {
        diagnose(r->c, DIAG_LIMIT, program->variables.items[first + LIMIT_PARAMETERS].name,
                 "there are %zu parameters here; the limit is %d", parameter_count,
                 LIMIT_PARAMETERS);
    }
    HEAP_PUSH(&r->c->heap, &program->scopes,
              (struct scope){(uint32_t)first, (uint32_t)(program->variables.count - first),
                             (uint32_t)parameter_count, depth});
    return (uint32_t)program->scopes.count - 1;
}

/* The value that follows a name or a signature. */
static struct syntax value_after(struct syntax head) {
    while (syntax_next(&head) && head.kind == SYNTAX_SKIPPED) {
    }
    return head;
}

static void declare_parameters(struct resolver *r, const struct syntax *parameters) {
    for (struct syntax parameter = syntax_children(parameters); syntax_next(&parameter);) {
        if (parameter.kind == SYNTAX_PARAMETER) {
            struct syntax name = syntax_first(&parameter);
            add_variable(r, (struct variable){VARIABLE_PARAMETER, .name = name.span,
                                              .value = value_after(name)});
        } else if (parameter.kind == SYNTAX_ERROR) { /* it keeps its name, and has no default */
            add_variable(r, (struct variable){VARIABLE_PARAMETER,
                                              .name = syntax_first(&parameter).span,
                                              .value.kind = SYNTAX_ERROR});
        }
    }
}

static void declare_let(struct resolver *r, const struct syntax *let) {
    struct syntax head = syntax_first(let);
    if (head.kind == SYNTAX_NAME) {
        add_variable(
            r, (struct variable){VARIABLE_LET, .name = head.span, .value = value_after(head)});
    } else if (head.kind == SYNTAX_SIGNATURE) {
        add_variable(r, (struct variable){VARIABLE_FUNCTION, .name = syntax_first(&head).span,
                                          .value = value_after(head)});
    }
}

static uint32_t declare_arguments(struct resolver *r, const struct syntax *signature,
                                  uint32_t depth) {
    size_t first = r->program->variables.count;
    for (struct syntax name = syntax_first(signature); syntax_next(&name);) {
        if (name.kind == SYNTAX_NAME) {
            add_variable(r, (struct variable){VARIABLE_ARGUMENT, .name = name.span});
        }
    }
    return add_scope(r, first, r->program->variables.count - first, depth);
}

/* A scope's variables are one run, so its functions get theirs afterwards. */
static void declare_functions(struct resolver *r, const struct syntax *list, uint32_t scope) {
    struct scope outer = r->program->scopes.items[scope];
    uint32_t function = outer.first_variable;
    for (struct syntax item = syntax_children(list); syntax_next(&item);) {
        struct syntax head = item.kind == SYNTAX_LET ? syntax_first(&item) : item;
        if (head.kind == SYNTAX_SIGNATURE) {
            while (variable_at(r, function)->kind != VARIABLE_FUNCTION) {
                function++;
            }
            uint32_t arguments = declare_arguments(r, &head, outer.depth + 1);
            variable_at(r, function++)->arguments = arguments;
        }
    }
}

/* A Patch's u and v are its scope's first two variables, each named by its clause's keyword. */
static void declare_coordinate(struct resolver *r, const struct syntax *patch,
                               enum syntax_kind kind) {
    const char *word = kind == SYNTAX_U ? "u" : "v";
    struct span name = {0};
    for (struct syntax clause = syntax_children(patch); syntax_next(&clause);) {
        if (clause.kind == kind ||
            (clause.kind == SYNTAX_ERROR && span_spells(syntax_keyword(&clause), word))) {
            name = syntax_keyword(&clause);
        }
    }
    if (name.source != NULL) {
        add_variable(r, (struct variable){VARIABLE_COUNTER, .name = name});
        return;
    }
    diagnose(r->c, DIAG_BAD_SHAPE, syntax_keyword(patch), "this Patch lacks (%s first last cells)",
             word);
    r->module->tree.losses.values = true;
}

uint32_t scope_declare(struct resolver *r, const struct syntax *list, uint32_t depth) {
    size_t first = r->program->variables.count;
    size_t parameter_count = 0;
    if (list->kind == SYNTAX_PATCH) {
        declare_coordinate(r, list, SYNTAX_U);
        declare_coordinate(r, list, SYNTAX_V);
    }
    for (struct syntax item = syntax_children(list); syntax_next(&item);) {
        if (item.kind == SYNTAX_LET) {
            declare_let(r, &item);
        } else if (item.kind == SYNTAX_PARAMETERS) {
            declare_parameters(r, &item);
            parameter_count = r->program->variables.count - first;
        } else if (item.kind == SYNTAX_NAME && list->kind == SYNTAX_FOR) {
            add_variable(r, (struct variable){VARIABLE_COUNTER, .name = item.span});
        }
    }
    if (r->program->variables.count == first) {
        return FMT_NONE;
    }
    uint32_t scope = add_scope(r, first, parameter_count, depth);
    declare_functions(r, list, scope);
    return scope;
}

/* ---- Entering ---- */

static void reveal(struct resolver *r, uint32_t number) {
    const struct variable *variable = variable_at(r, number);
    uint32_t symbol = symbols_intern(r, variable->name);
    uint32_t *meaning = &r->symbols.items[symbol].meaning[NAMES_OF_VALUES];
    if (*meaning != FMT_NONE && variable_at(r, *meaning)->scope == variable->scope) {
        diagnose(r->c, DIAG_DUPLICATE_NAME, variable->name, "'%s' is already defined",
                 QUOTE(variable->name));
        diagnose_note(r->c, variable_at(r, *meaning)->name, "the first definition is here");
        return;
    }
    HEAP_PUSH(&r->c->heap, &r->hidden, (struct hidden_value){symbol, *meaning});
    *meaning = number;
}

/* NOLINTBEGIN(misc-no-recursion): a function's own scope holds no function */

void resolve_variable(struct resolver *r, uint32_t variable, bool counts) {
    const struct variable *declared = variable_at(r, variable);
    uint32_t arguments = declared->kind == VARIABLE_FUNCTION ? declared->arguments : FMT_NONE;
    size_t entered = scope_enter(r, arguments);
    r->declaring = counts ? variable : FMT_NONE;
    resolve_value(r, &declared->value);
    r->declaring = FMT_NONE;
    scope_leave(r, arguments, entered);
}

/* A default sees only the parameters before it. A Let sees the whole scope. */
size_t scope_enter(struct resolver *r, uint32_t scope) {
    size_t entered = r->hidden.count;
    if (scope == FMT_NONE) {
        return entered;
    }
    struct scope inner = r->program->scopes.items[scope];
    uint32_t end = inner.first_variable + inner.variable_count;
    r->depth = inner.depth;
    for (uint32_t i = inner.first_variable; i < end; i++) {
        if (variable_at(r, i)->kind == VARIABLE_PARAMETER) {
            resolve_value(r, &variable_at(r, i)->value);
        }
        reveal(r, i);
    }
    for (uint32_t i = inner.first_variable; inner.depth > 0 && i < end; i++) {
        if (variable_at(r, i)->kind <= VARIABLE_FUNCTION) {
            resolve_variable(r, i, true);
        }
    }
    return entered;
}

/* NOLINTEND(misc-no-recursion) */

void scope_leave(struct resolver *r, uint32_t scope, size_t entered) {
    while (r->hidden.count > entered) {
        struct hidden_value hidden = r->hidden.items[--r->hidden.count];
        r->symbols.items[hidden.symbol].meaning[NAMES_OF_VALUES] = hidden.meaning;
    }
    r->depth -= scope != FMT_NONE;
}

void scope_note_use(struct resolver *r, uint32_t variable, const struct syntax *reference) {
    struct variable *used = variable_at(r, variable);
    const struct scope *scopes = r->program->scopes.items;
    uint32_t depth = scopes[used->scope].depth;
    used->used = true;
    if (r->declaring != FMT_NONE && used->kind <= VARIABLE_FUNCTION) {
        variable_at(r, r->declaring)->calls_functions |= used->kind == VARIABLE_FUNCTION;
        dependencies_add(&r->c->heap, &r->all->reliance, r->declaring, variable, reference->span,
                         resolver_binding(r, reference));
    }
    for (size_t i = r->inlines.count; depth > 0 && i-- > 0 && r->inlines.items[i].depth >= depth;) {
        uint32_t *outer = &definition_at(r, r->inlines.items[i].definition)->outer;
        *outer = *outer == FMT_NONE || scopes[*outer].depth < depth ? used->scope : *outer;
    }
}
