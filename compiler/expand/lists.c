/* For and If. A loop is unrolled, and so is a constant choice. A choice that depends on t keeps
 * both branches, each under a guard that becomes its instances' level of detail. */
#include "compiler/expand/expander.h"

#include <float.h>
#include <string.h>

/* Up to here, doubles hold every whole number. */
static const double LARGEST_COUNTER = 0x1p53;

static struct frame *push_list(struct expander *e, const struct syntax *list) {
    struct frame *frame = HEAP_EXTEND(&e->c->heap, &e->frames, 1);
    frame->list = *list;
    frame->item = syntax_first(list);
    frame->scope = module_list_meaning(e->module, list);
    frame->guard = frame[-1].guard;
    frame->guard_span = frame[-1].guard_span;
    scope_push(e, frame->scope);
    return frame;
}

static void pop_list(struct expander *e) {
    scope_pop(e, innermost_frame(e)->scope);
    e->frames.count--;
}

/* ---- For ---- */

static void refuse_bound(struct compilation *c, const struct syntax *node, double number) {
    const char *text = heap_format(&c->heap, "%.15g", number);
    bool is_nearly_whole = strpbrk(text, ".e") == NULL;
    if (node->kind == SYNTAX_NUMBER) {
        diagnose(c, DIAG_BAD_LOOP, node->span,
                 "a loop counts in whole numbers within 2^53; found %s", QUOTE(node->span));
    } else {
        diagnose(c, DIAG_BAD_LOOP, node->span,
                 "a loop counts in whole numbers within 2^53, but %s is %.*g", QUOTE(node->span),
                 is_nearly_whole ? DBL_DECIMAL_DIG : DBL_DIG, number);
    }
    if (number != floor(number)) {
        diagnose_hint(c, node->kind == SYNTAX_NUMBER
                             ? "count in whole steps, and scale the counter, as in {k/10}"
                             : "round(...) or floor(...) makes it whole");
    }
}

static bool evaluate_bound(struct expander *e, const struct syntax *node, double *number) {
    union value value;
    if (!evaluate_finite(e, node, &value)) {
        return false;
    }
    *number = value.number;
    if (value_is_expression(value)) {
        diagnose(e->c, DIAG_BAD_LOOP, node->span, "a loop's range cannot depend on t");
        diagnose_hint(
            e->c, "loop over the most that you need, and choose among them with (If {k < t} ...)");
    } else if (*number != floor(*number) || fabs(*number) > LARGEST_COUNTER) {
        refuse_bound(e->c, node, *number);
    } else {
        return true;
    }
    return false;
}

/* Gives the text from the keyword to the last bound, or zero after an error. */
static struct span evaluate_range(struct expander *e, const struct syntax *list,
                                  struct loop_frame *loop) {
    double bounds[3] = {0, 0, 1};
    struct span head = {0};
    bool sound = true;
    size_t count = 0;
    struct syntax part = syntax_first(list);
    for (; syntax_next(&part) && syntax_is_value(part.kind); count++) {
        sound &= evaluate_bound(e, &part, &bounds[count]);
        head = span_join(list->span, part.span);
        if (sound && count == 2 && bounds[2] == 0) {
            diagnose(e->c, DIAG_BAD_LOOP, part.span, "a loop's step cannot be 0");
            sound = false;
        }
    }
    if (!sound) {
        return (struct span){0};
    }
    int64_t step = (int64_t)bounds[2];
    int64_t ahead = ((int64_t)bounds[1] - (int64_t)bounds[0]) * (step < 0 ? -1 : 1);
    loop->first_item = part;
    loop->counter = (int64_t)bounds[0];
    loop->step = step;
    loop->rounds = loop->rounds_left =
        ahead < 0 ? 0 : (uint64_t)(ahead / (step < 0 ? -step : step)) + 1;
    return head;
}

static void append_index(struct expander *e, int64_t counter) {
    uint64_t rest = (uint64_t)(counter < 0 ? -counter : counter);
    size_t size = strlen("[0]") + (counter < 0);
    for (uint64_t power = 10; power <= rest; power *= 10) {
        size++;
    }
    char *start = HEAP_EXTEND(&e->c->heap, &e->indices, size);
    char *at = start + size - 1;
    start[0] = '[';
    start[1] = '-'; /* unless a digit takes its place */
    *at = ']';
    do {
        *--at = (char)('0' + rest % 10);
    } while ((rest /= 10) > 0);
}

static void begin_round(struct expander *e, struct frame *frame) {
    cell_set_number(e, e->program->scopes.items[frame->scope].first_variable,
                    (double)frame->loop.counter);
    frame->item = frame->loop.first_item;
    e->indices.count = frame->loop.first_index;
    append_index(e, frame->loop.counter);
    frame->loop.rounds_left--;
}

bool loop_enter(struct expander *e, const struct syntax *list) {
    struct loop_frame loop = {.serial = ++e->loops_begun,
                              .first_index = e->indices.count,
                              .outer_repeating = e->repeating};
    loop.head = evaluate_range(e, list, &loop);
    if (loop.head.source == NULL || loop.rounds == 0) {
        return loop.head.source != NULL;
    }
    struct frame *frame = push_list(e, list);
    frame->loop = loop;
    begin_round(e, frame);
    e->repeating = true;
    return budget_spend(e, loop.rounds, loop.head);
}

void loop_continue(struct expander *e) {
    struct frame *frame = innermost_frame(e);
    if (frame->loop.rounds_left == 0) {
        e->indices.count = frame->loop.first_index;
        e->repeating = frame->loop.outer_repeating;
        pop_list(e);
        return;
    }
    scope_restart(e, frame->scope);
    frame->loop.counter += frame->loop.step;
    begin_round(e, frame);
    budget_spend(e, 0, frame->loop.head);
}

/* ---- If ---- */

static void add_guard(struct expander *e, struct frame *frame, union value condition,
                      struct span span) {
    const union value both[] = {frame->guard, condition};
    frame->guard = value_is_expression(frame->guard)
                       ? code_operate(&e->code, FMT_OP_AND, both, origin_of(e, span))
                       : condition;
    frame->guard_span = span;
}

bool choice_enter(struct expander *e, const struct syntax *list) {
    struct syntax test = syntax_first(list);
    struct branch_frame branch = {.first_naming = e->namings.count};
    if (!evaluate_finite(e, &test, &branch.condition)) {
        return false;
    }
    struct syntax chosen = branch.condition.number == 0 ? syntax_find(list, SYNTAX_ELSE) : *list;
    if (chosen.kind == SYNTAX_NONE) {
        return true;
    }
    struct frame *frame = push_list(e, &chosen);
    frame->branch = branch;
    if (value_is_expression(branch.condition)) {
        add_guard(e, frame, branch.condition, test.span);
    }
    return true;
}

void choice_continue(struct expander *e) {
    struct frame ended = *innermost_frame(e);
    pop_list(e);
    if (!value_is_expression(ended.branch.condition)) {
        return;
    }
    if (ended.list.kind == SYNTAX_ELSE) {
        siblings_bring_back(e, ended.branch.first_naming);
        return;
    }
    struct syntax otherwise = syntax_find(&ended.list, SYNTAX_ELSE);
    if (otherwise.kind == SYNTAX_ELSE) {
        siblings_set_aside(e, ended.branch.first_naming);
        struct frame *frame = push_list(e, &otherwise);
        frame->branch = ended.branch;
        add_guard(e, frame,
                  code_operate(&e->code, FMT_OP_NOT, &ended.branch.condition,
                               origin_of(e, ended.guard_span)),
                  ended.guard_span);
    }
}
