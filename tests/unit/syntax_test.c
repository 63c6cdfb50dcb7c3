/* The syntax tree holds what was written. */
#include "common/text.h"
#include "compiler/parse.h"
#include "tests/support/check.h"
#include "tests/support/in_memory.h"

#include <string.h>

struct parsed {
    struct compilation c;
    struct source source;
    struct syntax_tree tree;
};

static void parse(struct parsed *parsed, const char *text) {
    static const struct compile_options options;
    *parsed = (struct parsed){.c.options = &options, .source.name = "test"};
    parsed->source.text = heap_format(&parsed->c.heap, "%s", text);
    parsed->source.size = (uint32_t)strlen(text);
    assert_true(parse_scene(&parsed->c, &parsed->source, &parsed->tree));
}

/* A node with no children is its text. Any other is its first and last characters, with its
 * children between them. */
/* NOLINTNEXTLINE(misc-no-recursion): the trees are small */
static void outline(FILE *stream, const struct syntax *node) {
    const char *text = span_text(node->span);
    if (!syntax_has_children(node)) {
        fprintf(stream, "%.*s", (int)span_size(node->span), text);
        return;
    }
    fprintf(stream, "%s<%c", node->kind == SYNTAX_ERROR ? "!" : "", *text);
    for (struct syntax child = syntax_children(node); syntax_next(&child);) {
        putc(' ', stream);
        outline(stream, &child);
    }
    fprintf(stream, " %c>", text[span_size(node->span) - 1]);
}

static void assert_outline(const char *text, const char *expected, size_t errors) {
    struct parsed parsed;
    char found[1024];
    parse(&parsed, text);
    FILE *stream = fmemopen(found, sizeof found, "w");
    struct syntax file = syntax_root(&parsed.tree);
    for (struct syntax statement = syntax_children(&file); syntax_next(&statement);) {
        outline(stream, &statement);
    }
    fclose(stream);
    assert_string_equal(found, expected);
    assert_int_equal(parsed.c.diagnostics.errors, errors);
    heap_release(&parsed.c.heap);
}

static void names_stay_names_and_expressions_are_trees(void **state) {
    (void)state;
    assert_outline(
        "(G g (I a nowhere (T 1.50 {2 + -x^2 f(t, 1/0)})))",
        "<( g <( a nowhere <( 1.50 <{ <2 2 <- <- <x x 2 2> 2> <f f t <1 1 0 0> )> )> )> }> "
        ")> )> )>",
        0);
    assert_outline(
        "group g\nrotateX 90\na b\nwindow my view\nsize 1 2\nlookat 0 0 0 0 0 0\n"
        "perspective 0 0 0",
        "<g g <r 90 0> <a a a> <b b b> b><w my view <s 1 2 2> <l 0 0 0 0 0 0 0> <p 0 0 0 0> 0>", 0);
}

static void a_faulty_part_keeps_its_place(void **state) {
    (void)state;
    assert_outline("(G g (I a b (T 1) (spin 2) (R 3)))",
                   "<( g <( a b !<( 1 )> (spin 2) <( 3 )> )> )>", 2);
}

static void long_nodes_and_gaps_keep_their_spans(void **state) {
    (void)state;
    for (int gap = 240; gap < 270; gap++) {
        char text[1024];
        snprintf(text, sizeof text, "(G g%*s(I a b (T 1%*s2)) (I c d))", gap, "", gap, "");
        assert_outline(text, "<( g <( a b <( 1 2 )> )> <( c d )> )>", 0);
    }
}

static void print_comment(void *stream, struct span comment) {
    fprintf(stream, "%u%.*s|", source_line(comment.source, comment.start), (int)span_size(comment),
            span_text(comment));
}

static void comments_can_be_found_again(void **state) {
    (void)state;
    struct parsed parsed;
    char found[256];
    parse(&parsed,
          "# top\r\n(# head\nInclude s \"a#b\" # after # all\n(morph \"c\" {t #in\n}))#end");
    FILE *stream = fmemopen(found, sizeof found, "w");
    syntax_visit_comments(&parsed.tree, print_comment, stream);
    fclose(stream);
    assert_string_equal(found, "1# top|2# head|3# after # all|4#in|5#end|");
    heap_release(&parsed.c.heap);
}

static void record_place(void *stream, const struct diagnostic *diagnostic) {
    fprintf(stream, "%s:%u ", diagnostic->remark.file, diagnostic->remark.position.line);
}

static void the_host_supplies_every_file_and_takes_every_diagnostic(void **state) {
    (void)state;
    const char *scene =
        "(Sphere a (radius))\n(Include b \"b.obj\")\n(Include c \"Makefile\") (Render b)";
    const struct memory_file model = {"b.obj", "\n\n\nv 1", 6};
    struct memory_files files = {{"scene", scene, strlen(scene)}, &model, 1};
    char found[256];
    FILE *stream = fmemopen(found, sizeof found, "w");
    struct compile_host host = {memory_reader(&files), {record_place, stream}};
    struct compile_result result =
        compile_scene("scene", &(struct compile_options){0}, &host, NULL, NULL);
    fclose(stream);
    assert_int_equal(result.outcome, COMPILE_FAULTY);
    assert_string_equal(found, "scene:1 b.obj:4 scene:3 ");
}

int main(void) {
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_stay_names_and_expressions_are_trees),
        cmocka_unit_test(a_faulty_part_keeps_its_place),
        cmocka_unit_test(long_nodes_and_gaps_keep_their_spans),
        cmocka_unit_test(comments_can_be_found_again),
        cmocka_unit_test(the_host_supplies_every_file_and_takes_every_diagnostic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
