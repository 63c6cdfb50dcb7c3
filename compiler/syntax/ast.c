#include "compiler/syntax/ast.h"

#include "format/tables.h"
#include "runtime/vm.h"

#include <math.h>
#include <string.h>

uint32_t ast_add_name(struct heap *heap, struct ast *ast, const char *text, size_t size) {
    char *name = HEAP_EXTEND(heap, &ast->names, size + 1);
    memcpy(name, text, size);
    name[size] = '\0';
    return (uint32_t)(name - ast->names.items);
}

struct symbol_key {
    const struct ast *ast;
    const char *text;
    size_t size;
};

static bool is_symbol(const void *key, uint32_t symbol) {
    const struct symbol_key *wanted = key;
    const char *name = ast_symbol_name(wanted->ast, symbol);
    return strlen(name) == wanted->size && memcmp(name, wanted->text, wanted->size) == 0;
}

uint32_t ast_intern(struct heap *heap, struct ast *ast, const char *text, size_t size) {
    struct symbol_key key = {ast, text, strnlen(text, size)};
    uint32_t symbol = index_intern(heap, &ast->symbol_index, index_hash(text, key.size, 0),
                                   is_symbol, &key, (uint32_t)ast->symbols.count);
    if (symbol == ast->symbols.count) {
        struct ast_symbol fresh = {
            ast_add_name(heap, ast, text, key.size), {AST_NONE, AST_NONE}, .excused = false};
        HEAP_PUSH(heap, &ast->symbols, fresh);
    }
    return symbol;
}

struct ast_definition *ast_add_definition(struct heap *heap, struct ast *ast, uint8_t kind,
                                          struct ast_reference name, uint32_t line) {
    struct ast_definition *definition = HEAP_EXTEND(heap, &ast->definitions, 1);
    *definition = (struct ast_definition){.name = name,
                                          .line = line,
                                          .instances.first = (uint32_t)ast->instances.count,
                                          .kind = kind,
                                          .material = AST_NONE,
                                          .asset = AST_NONE,
                                          .morph = AST_NONE};
    return definition;
}

void ast_add_clause(struct heap *heap, struct ast *ast, struct ast_range *owner, enum ast_key key,
                    struct span span, const union ast_value *values, size_t count) {
    if (owner->count++ == 0) {
        owner->first = (uint32_t)ast->clauses.count;
    }
    struct ast_clause clause = {
        .first_value = (uint32_t)ast->values.count,
        .at = span.start,
        .size = (uint16_t)(span_size(span) < UINT16_MAX ? span_size(span) : UINT16_MAX),
        .key = (uint8_t)key,
        .count = (uint8_t)count,
    };
    HEAP_PUSH(heap, &ast->clauses, clause);
    memcpy(HEAP_EXTEND(heap, &ast->values, count), values, count * sizeof *values);
}

void ast_forget_instances(struct ast *ast, struct ast_range run) {
    const struct ast_instance *first = &ast->instances.items[run.first];
    const struct ast_instance *last = first + run.count - 1;
    if (first->clauses.count > 0 && last->clauses.count > 0) {
        const struct ast_clause *from = &ast->clauses.items[first->clauses.first];
        const struct ast_clause *to = &ast->clauses.items[last->clauses.first];
        heap_forget(ast_values(ast, from), ast_values(ast, to));
        heap_forget(from, to);
    }
    heap_forget(first, last);
}

struct span ast_reference_span(const struct ast *ast, struct ast_reference reference) {
    return (struct span){reference.at,
                         reference.at + (uint32_t)strlen(ast_symbol_name(ast, reference.symbol))};
}

const char *ast_kind_name(uint8_t kind) {
    return kind == AST_MATERIAL ? "material"
           : kind == FMT_MESH   ? "shape"
                                : fmt_node_kind_names[kind];
}

const struct ast_clause *ast_find(const struct ast *ast, struct ast_range clauses, int key) {
    for (uint32_t i = ast_range_end(clauses); i-- > clauses.first;) {
        if (ast->clauses.items[i].key == key) {
            return &ast->clauses.items[i];
        }
    }
    return NULL;
}

union ast_value ast_setting(const struct ast *ast, struct ast_range clauses, int key,
                            double otherwise) {
    const struct ast_clause *clause = ast_find(ast, clauses, key);
    return clause == NULL ? ast_number(otherwise) : *ast_values(ast, clause);
}

double ast_evaluate(const struct ast *ast, const struct ast_expression *expression, double t) {
    const struct ast_formula *formula = &ast->formulas.items[expression->formula];
    struct fmt_program program = {.first_code = formula->first_code,
                                  .code_size = formula->code_size,
                                  .stack_size = formula->stack_size,
                                  .first_operand = expression->first_operand,
                                  .expression_count = 1};
    double result = 0;
    vm_run(&program, ast->code.items, ast->operands.items, t, &result);
    return result;
}

double ast_constant(const struct ast *ast, union ast_value value) {
    if (!ast_is_expression(value)) {
        return value.number;
    }
    const struct ast_expression *expression = &ast->expressions.items[value.index];
    return ast->formulas.items[expression->formula].uses_t ? NAN : ast_evaluate(ast, expression, 0);
}

static bool is_number(union ast_value value, double number) {
    return !ast_is_expression(value) && value.number == number;
}

/* Nine numbers fill rows and columns 0, 1 and 3. */
static void expand_matrix(const union ast_value *values, size_t count, struct ast_step *step) {
    static const uint8_t places[] = {0, 1, 3, 4, 5, 7, 12, 13, 15};
    union ast_value *entries = step->arguments;
    if (count == COUNT_OF(places)) {
        memset(step->arguments, 0, sizeof step->arguments);
        entries[10] = ast_number(1);
        for (size_t i = 0; i < count; i++) {
            entries[places[i]] = values[i];
        }
    }
    bool affine = is_number(entries[12], 0) && is_number(entries[13], 0) &&
                  is_number(entries[14], 0) && is_number(entries[15], 1);
    step->kind = affine ? FMT_STEP_AFFINE : FMT_STEP_MATRIX;
}

bool ast_step(const struct ast *ast, const struct ast_clause *clause, struct ast_step *step) {
    if (clause->key > KEY_XFORM) {
        return false;
    }
    const union ast_value *values = ast_values(ast, clause);
    step->arguments[2] = ast_number(clause->key == KEY_SCALE ? 1 : 0);
    for (size_t i = 0; i < clause->count; i++) {
        step->arguments[i] = values[i];
    }
    if (clause->key == KEY_XFORM) {
        expand_matrix(values, clause->count, step);
    } else if (clause->key == KEY_ROTATE) {
        step->kind = clause->count == 1 ? FMT_STEP_ROTATE_Z : FMT_STEP_ROTATE;
    } else {
        step->kind = clause->key == KEY_SCALE ? FMT_STEP_SCALE : FMT_STEP_TRANSLATE;
    }
    return true;
}

void ast_camera(const struct ast *ast, const struct ast_definition *camera,
                union ast_value parameters[FMT_CAMERA_PARAMETERS]) {
    static const double defaults[FMT_CAMERA_PARAMETERS] = {1, -0.33, 0.33, -0.33, 0.33, 1, 0};
    for (int i = 0; i < FMT_CAMERA_PARAMETERS; i++) {
        parameters[i] = ast_setting(ast, camera->clauses, KEY_CAMERA + i, defaults[i]);
    }
}
