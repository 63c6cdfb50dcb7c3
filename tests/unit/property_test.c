/* What must hold for any scene, tried on seeded random ones. Opening each also shows that whatever
 * the compiler emits verifies. */
#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/model.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    SCENES = 60,
    SIDE = 40
};

static bool print_leaf(const scene_leaf *leaf, void *context) {
    fprintf(context, "%s %s %d", leaf->path, leaf->kind, leaf->lod);
    for (size_t i = 0; i < COUNT_OF(leaf->matrix); i++) {
        fprintf(context, " %a", leaf->matrix[i]);
    }
    fprintf(context, " %a %a %a\n", leaf->color[0], leaf->color[1], leaf->color[2]);
    return true;
}

/* Every bit of the leaves and of a pick of the whole picture, as text to be freed. */
static char *results_of(scene_view *view) {
    char *text = NULL;
    size_t size = 0;
    size_t count = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_int_equal(scene_visit_leaves(view, print_leaf, stream), SCENE_OK);
    assert_int_equal(scene_pick_rectangle(view, 0, 0, SIDE, SIDE, &count), SCENE_OK);
    for (size_t i = 0; i < count; i++) {
        const scene_hit *hit = scene_hit_at(view, i);
        fprintf(stream, "%s %a %a\n", scene_hit_path(view, i), hit->near, hit->far);
    }
    fclose(stream);
    return text;
}

static void assert_same_results(scene_view *a, scene_view *b) {
    char *of_a = results_of(a);
    char *of_b = results_of(b);
    assert_true(strlen(of_a) > 0);
    assert_string_equal(of_a, of_b);
    free(of_a);
    free(of_b);
}

static scene_view *open_with(const char *text, struct compile_options options) {
    struct fixture_binary binary = fixture_compile(text, options);
    scene_view *view = fixture_open(binary, (scene_view_options){.width = SIDE, .height = SIDE});
    free(binary.bytes);
    return view;
}

static bool files_differ(const scene_view *a, const scene_view *b) {
    return a->file->size != b->file->size ||
           memcmp(a->file->bytes, b->file->bytes, a->file->size) != 0;
}

/* It fails too if the change never reaches the file, since nothing would then be compared. */
static void assert_models_unchanged(struct compile_options options, bool reordered) {
    int changed_files = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        struct model model = model_make(seed);
        scene_view *plain = model_open(&model, SIDE);
        char *text = model_text(&model, reordered ? seed + 1 : 0);
        scene_view *other = open_with(text, options);
        model_apply(&model, other);
        assert_same_results(plain, other);
        changed_files += files_differ(plain, other);
        free(text);
        fixture_close(plain);
        fixture_close(other);
    }
    assert_true(changed_files > SCENES / 2);
}

static void not_optimising_changes_no_result(void **state) {
    (void)state;
    assert_models_unchanged((struct compile_options){.unoptimized = true}, false);
}

static void deflating_changes_no_result(void **state) {
    (void)state;
    assert_models_unchanged((struct compile_options){.deflate = true}, false);
}

static void reordering_definitions_changes_no_result(void **state) {
    (void)state;
    assert_models_unchanged((struct compile_options){0}, true);
}

/* A fresh view works everything out; one that has played redoes only what depends on t. */
static void a_frame_does_not_depend_on_those_before(void **state) {
    (void)state;
    uint32_t skipped = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        struct model model = model_make(seed);
        char *text = model_text(&model, 0);
        scene_view *played = open_with(text, (struct compile_options){0});
        scene_view *fresh = open_with(text, (struct compile_options){0});
        scene_evaluate(played, 9);
        free(results_of(played));
        scene_evaluate(played, model.t);
        fresh->edits.changed = true;
        scene_evaluate(fresh, model.t);
        assert_int_equal(fresh->pose.nodes_evaluated, fresh->tables->nodes_count);
        skipped += fresh->pose.nodes_evaluated - played->pose.nodes_evaluated;
        assert_true(played->pose.still_enclosed && !fresh->pose.still_enclosed);
        assert_same_results(played, fresh);
        free(text);
        fixture_close(played);
        fixture_close(fresh);
    }
    assert_true(skipped >= SCENES);
}

/* In a form, @ stands for a smaller expression. Each is finite wherever its parts are. */
/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it */
static void write_expression(FILE *stream, struct random *random, int depth) {
    static const char *const atoms[] = {"t", "t", "0", "1", "2", "0.1", "pi", "3t", "90dgr"};
    static const char *const forms[] = {
        "@+@",         "@-@",      "(@)*(@)",          "(@)/(1+(@)^2)", "(-(@))",
        "(@)%3",       "sin(@)",   "2cos(@)",          "sqrt(abs(@))",  "atan(@,@)",
        "floor(@)",    "min(@,@)", "clamp(@,-1,2)",    "mix(@,@,.3)",   "step(@,@)",
        "exp(-(@)^2)", "sign(@)",  "smoothstep(0,2,@)"};
    const char *form = depth == 0 || random_one_in(random, 5)
                           ? atoms[random_below(random, COUNT_OF(atoms))]
                           : forms[random_below(random, COUNT_OF(forms))];
    for (; *form != '\0'; form++) {
        if (*form == '@') {
            write_expression(stream, random, depth - 1);
        } else {
            putc(*form, stream);
        }
    }
}

static char *scene_of_expressions(int seed) {
    struct random random = random_seeded(seed);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("(Include s \"square.obj\") (Render top) (G top\n", stream);
    for (int i = 0; i < 400; i++) {
        fprintf(stream, "(I i%d s (R {", i);
        write_expression(stream, &random, i % 5);
        fputs("}) (color 0 0 {", stream);
        write_expression(stream, &random, i % 5);
        fputs("}))\n", stream);
    }
    fputs(")", stream);
    fclose(stream);
    return text;
}

static void folded_and_shared_expressions_keep_every_bit(void **state) {
    (void)state;
    for (int seed = 0; seed < 10; seed++) {
        char *text = scene_of_expressions(seed);
        scene_view *folded = open_with(text, (struct compile_options){0});
        scene_view *plain = open_with(text, (struct compile_options){.unoptimized = true});
        assert_true(folded->tables->expressions_count < plain->tables->expressions_count);
        for (int t = -1; t <= 2; t++) {
            scene_evaluate(folded, 1.7 * t);
            scene_evaluate(plain, 1.7 * t);
            assert_same_results(folded, plain);
        }
        free(text);
        fixture_close(folded);
        fixture_close(plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(not_optimising_changes_no_result),
        cmocka_unit_test(deflating_changes_no_result),
        cmocka_unit_test(reordering_definitions_changes_no_result),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before),
        cmocka_unit_test(folded_and_shared_expressions_keep_every_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
