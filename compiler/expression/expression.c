/* Feeds the expression grammar, looking names up on the way, and says what it cannot take. */
#include "compiler/expression/expression.h"

#include "compiler/expression/grammar.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

DECLARE_SCANNER(expression);

struct function {
    const char *name;
    enum fmt_opcode opcode;
};

static const struct function functions[] = {
    {"sin", FMT_OP_SIN},     {"cos", FMT_OP_COS},     {"tan", FMT_OP_TAN},
    {"asin", FMT_OP_ASIN},   {"acos", FMT_OP_ACOS},   {"atan", FMT_OP_ATAN},
    {"exp", FMT_OP_EXP},     {"ln", FMT_OP_LOG},      {"log", FMT_OP_LOG},
    {"sqrt", FMT_OP_SQRT},   {"abs", FMT_OP_ABS},     {"floor", FMT_OP_FLOOR},
    {"ceil", FMT_OP_CEIL},   {"round", FMT_OP_ROUND}, {"sign", FMT_OP_SIGN},
    {"min", FMT_OP_MIN},     {"max", FMT_OP_MAX},     {"pow", FMT_OP_POW},
    {"atan2", FMT_OP_ATAN2}, {"mod", FMT_OP_MOD},     {"clamp", FMT_OP_CLAMP},
    {"mix", FMT_OP_MIX},     {"step", FMT_OP_STEP},   {"smoothstep", FMT_OP_SMOOTHSTEP},
    {"tg", FMT_OP_TAN},      {"arcsin", FMT_OP_ASIN}, {"arccos", FMT_OP_ACOS},
    {"arctan", FMT_OP_ATAN}, {"atg", FMT_OP_ATAN},    {"arctg", FMT_OP_ATAN},
};

static const struct {
    const char *name;
    double value;
} constants[] = {{"dgr", MATH_DEGREE}, {"pi", MATH_PI}};

/* ---- Names ---- */

static void refuse_name(struct expression_parser *p, struct span name, bool called) {
    struct compilation *c = p->c;
    p->failed = true;
    if (word_refuse_encoding(c, name)) {
        return;
    }
    diagnose(c, DIAG_UNKNOWN_SYMBOL, name, "unknown %s '%s'", called ? "function" : "variable",
             QUOTE(c, name));
    struct suggestion suggestion = word_suggestion(c, name);
    for (size_t i = 0; called && i < COUNT_OF(functions); i++) {
        suggestion_offer(&suggestion, functions[i].name);
    }
    for (size_t i = 0; !called && i < COUNT_OF(constants); i++) {
        suggestion_offer(&suggestion, constants[i].name);
    }
    if (!word_suggest(c, &suggestion) && !called) {
        diagnose_hint(c, "an expression may use t, the frame number, and the constants dgr and pi");
    }
}

/* A name that is at fault becomes a number, or a function that takes anything. */
static int look_up(struct expression_parser *p, struct span name, EXPRESSION_STYPE *value) {
    const struct source *source = &p->c->scene;
    if (source_spells(source, name, "t")) {
        return TOKEN_FRAME;
    }
    bool called = source->text[source_skip_blanks(source, name.end)] == '(';
    *value = (EXPRESSION_STYPE){0};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (source_spells(source, name, constants[i].name)) {
            value->TOKEN_NUMBER = constants[i].value;
            return TOKEN_NUMBER;
        }
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!source_spells(source, name, functions[i].name)) {
            continue;
        }
        if (called) {
            value->TOKEN_FUNCTION = &functions[i];
            return TOKEN_FUNCTION;
        }
        diagnose(p->c, DIAG_BAD_CALL, name, "%s needs parentheses, as in %s(t)", functions[i].name,
                 functions[i].name);
        p->failed = true;
        return TOKEN_NUMBER;
    }
    refuse_name(p, name, called);
    return called ? TOKEN_FUNCTION : TOKEN_NUMBER;
}

void expression_call(struct expression_parser *p, const struct function *function, size_t count,
                     struct span span) {
    if (function == NULL) {
        return;
    }
    bool is_atan = function->opcode == FMT_OP_ATAN;
    enum fmt_opcode opcode = is_atan && count == 2 ? FMT_OP_ATAN2 : function->opcode;
    size_t wanted = fmt_opcodes[opcode].pops;
    if (count != wanted && !p->recovering) {
        diagnose(p->c, DIAG_BAD_CALL, span, "%s takes %zu%s argument%s, found %zu", function->name,
                 wanted, is_atan ? " or 2" : "", plural(wanted + is_atan), count);
        p->failed = true;
    }
    code_apply(p, opcode);
}

/* ---- Tokens ---- */

static void read_number(struct expression_parser *p, double *number) {
    struct compilation *c = p->c;
    struct span both = {p->previous.span.start, p->token.span.end};
    p->failed |= !word_number(c, p->token.span, number);
    if (p->previous.kind != TOKEN_NUMBER) {
        return;
    }
    p->failed = true;
    if (p->previous.span.end == p->token.span.start) {
        diagnose(c, DIAG_BAD_NUMBER, both, "'%s' is not a number", QUOTE(c, both));
    } else {
        diagnose(c, DIAG_SYNTAX, both,
                 "two numbers stand side by side; put an operator between "
                 "them, or each in its own braces");
    }
}

static void abandon(struct expression_parser *p) {
    p->failed = p->abandoned = true;
}

int expression_lex(EXPRESSION_STYPE *value, struct span *span, struct expression_parser *p) {
    p->previous = p->token;
    if (p->previous.kind == ')' && p->open.count > 0) {
        p->open.count--;
    }
    p->token.kind = p->abandoned ? TOKEN_END : expression_scanner_lex(p->scanner);
    *span = p->token.span = p->scan.token;
    if (p->token.kind != TOKEN_END && ++p->length > LIMIT_EXPRESSION_LENGTH) {
        diagnose(p->c, DIAG_LIMIT, p->braces,
                 "this expression is longer than the limit of %d "
                 "numbers, names, brackets and operators",
                 LIMIT_EXPRESSION_LENGTH);
        abandon(p);
        return TOKEN_END;
    }
    if (p->token.kind == '(') {
        HEAP_PUSH(&p->c->heap, &p->open, span->start);
    } else if (p->token.kind == TOKEN_NUMBER) {
        read_number(p, &value->TOKEN_NUMBER);
    }
    return p->token.kind == TOKEN_NAME ? look_up(p, *span, value) : p->token.kind;
}

bool expression_nest(struct expression_parser *p) {
    if (++p->nesting <= LIMIT_EXPRESSION_NESTING) {
        return true;
    }
    diagnose(p->c, DIAG_LIMIT, p->token.span,
             "this expression nests deeper than the limit of %d brackets and signs",
             LIMIT_EXPRESSION_NESTING);
    abandon(p);
    return false;
}

void expression_power(struct expression_parser *p, size_t count, struct span span) {
    code_apply(p, FMT_OP_POW);
    if (count == 2 && !p->recovering) {
        diagnose(p->c, DIAG_CHAINED_POWER, span,
                 "a^b^c is read as (a^b)^c; add parentheses to say which you mean");
    }
}

static bool ends_operand(int kind) {
    return kind == TOKEN_NUMBER || kind == TOKEN_NAME || kind == ')';
}

static void refuse_end(struct expression_parser *p) {
    struct compilation *c = p->c;
    if (p->length == 0) {
        diagnose(c, DIAG_SYNTAX, p->braces, "this expression is empty");
    } else if (ends_operand(p->previous.kind) && p->open.count > 0) {
        uint32_t opening = p->open.items[p->open.count - 1];
        diagnose(c, DIAG_UNCLOSED, (struct span){p->previous.span.end, p->previous.span.end},
                 "missing ')'");
        diagnose_note(c, (struct span){opening, opening + 1}, "to close this '('");
    } else {
        diagnose(c, DIAG_SYNTAX, p->previous.span, "expected a value after '%s'",
                 QUOTE(c, p->previous.span));
    }
}

void expression_refuse_token(struct expression_parser *p) {
    struct compilation *c = p->c;
    struct span span = p->token.span;
    p->failed = p->recovering = true;
    if (p->abandoned) {
        return;
    }
    if (p->token.kind == TOKEN_END) {
        refuse_end(p);
    } else if (p->token.kind == ')' && p->open.count == 0) {
        diagnose(c, DIAG_UNOPENED, span, "this ')' closes nothing");
    } else if (p->token.kind == ',' && ends_operand(p->previous.kind)) {
        diagnose(
            c, DIAG_SYNTAX, span,
            "a comma only parts a function's arguments; write a decimal with a point, as in 1.5");
    } else if (p->token.kind != TOKEN_STRAY) {
        diagnose(c, DIAG_SYNTAX, span, "expected a value, found '%s'", QUOTE(c, span));
    } else if (source_spells(&c->scene, span, "**")) {
        diagnose(c, DIAG_SYNTAX, span, "a power is written with '^', not '**'");
    } else {
        diagnose(c, DIAG_SYNTAX, span, "'%s' cannot stand in an expression", QUOTE(c, span));
    }
}

/* ---- Whole expressions ---- */

void expression_begin(struct expression_parser *p, struct compilation *c) {
    *p = (struct expression_parser){.c = c, .scan.c = c};
    expression_scanner_lex_init_extra(&p->scan, &p->scanner);
    HEAP_RESERVE(&c->heap, &c->ast.operands, 1); /* so that even {t} has operands to point at */
}

void expression_end(struct expression_parser *p) {
    expression_scanner_lex_destroy(p->scanner);
    HEAP_DISCARD(&p->open);
}

bool expression_read(struct expression_parser *p, struct span braces, union ast_value *value) {
    p->scan = scan_of(p->c, (struct span){braces.start + 1, braces.end - 1});
    p->braces = braces;
    p->token.kind = TOKEN_END;
    p->open.count = p->length = p->nesting = 0;
    p->failed = p->recovering = p->abandoned = false;
    expression_scanner_restart(NULL, p->scanner);
    code_begin(p);
    return expression_parse(p) == 0 && !p->failed && code_finish(p, value);
}
