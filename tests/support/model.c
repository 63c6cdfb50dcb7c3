#include "tests/support/model.h"

#include "tests/support/check.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"

enum {
    NODES = MODEL_SHAPES + MODEL_GROUPS,
    DEFINITIONS = NODES + 1 /* the last is everything else */
};

static void place_at_random(struct model_instance *instance, bool flat, struct random *random) {
    bool is_leaf = instance->child < MODEL_SHAPES;
    for (int i = 0; i < 3; i++) {
        double size = is_leaf ? random_between(random, 1.5, 4) : random_between(random, 0.6, 0.9);
        instance->scale[i] = random_one_in(random, 4) ? -size : size;
        instance->axis[i] = flat ? 0 : random_between(random, -1, 1);
        instance->offset[i] = random_between(random, -6, 6);
    }
    instance->skew = random_one_in(random, 2) ? random_between(random, -0.5, 0.5) : 0;
    instance->degrees = random_between(random, 0, 360);
    instance->spin = random_one_in(random, 2) ? random_between(random, -9, 9) : 0;
    if (flat) {
        instance->scale[2] = instance->axis[2] = 1;
        instance->offset[2] = 0;
    } else if (is_leaf && random_one_in(random, 6)) {
        instance->scale[2] = 0;
    }
}

/* A group's first child is the group before it, so the root reaches them all. */
static struct model_instance make_instance(bool flat, int group, int place, struct random *random) {
    int number = group * MODEL_CHILDREN + place;
    struct model_instance instance = {
        .child = random_below(random, flat ? MODEL_FLAT_SHAPES : MODEL_SHAPES),
        .color = {255 - 20 * number, 20 * number, 85 * (number % 4)}};
    if (group > 0 && (place == 0 || random_one_in(random, 2))) {
        instance.child = MODEL_SHAPES + (place == 0 ? group - 1 : random_below(random, group));
    }
    place_at_random(&instance, flat, random);
    instance.hidden = place > 0 && random_one_in(random, 8);
    instance.edit_degrees = random_one_in(random, 5) ? random_between(random, 10, 350) : 0;
    instance.jiggles = random_one_in(random, 5);
    return instance;
}

struct model model_make(int seed) {
    struct random random = random_seeded(seed);
    struct model model = {.view = (enum model_view)(seed % MODEL_VIEWS),
                          .t = random_between(&random, 0, 10)};
    for (int group = 0; group < MODEL_GROUPS; group++) {
        for (int place = 0; place < MODEL_CHILDREN; place++) {
            model.instances[group][place] =
                make_instance(model.view == MODEL_FLAT, group, place, &random);
        }
    }
    return model;
}

static void write_instance(FILE *stream, const struct model_instance *it, int place) {
    fprintf(stream, "  (I i%d n%d (S %.17g %.17g %.17g) (Xform 1 %.17g 0 0 1 0 0 0 1)", place,
            it->child, it->scale[0], it->scale[1], it->scale[2], it->skew);
    fprintf(stream, it->spin == 0 ? " (R {%.17g + %.17g}" : " (R {%.17g + %.17g t}", it->degrees,
            it->spin);
    fprintf(stream, " %.17g %.17g %.17g) (T %.17g %.17g %.17g)", it->axis[0], it->axis[1],
            it->axis[2], it->offset[0], it->offset[1], it->offset[2]);
    fprintf(stream, " (color {%d/255} {%d/255} {%d/255}))\n", it->color[0], it->color[1],
            it->color[2]);
}

static void write_view(FILE *stream, enum model_view view) {
    double half =
        view == MODEL_PERSPECTIVE ? 1.0 * MODEL_HALF * MODEL_NEAR / MODEL_EYE : MODEL_HALF;
    fprintf(stream, "(Camera eye (perspective %d) (l %g) (r %g) (b %g) (t %g) (n %d) (f %d))\n",
            view == MODEL_PERSPECTIVE, -half, half, -half, half, MODEL_NEAR, MODEL_FAR);
    fprintf(stream, "(Light glow (type ambient) (color 1 1 1))\n(Render n%d)\n", NODES - 1);
}

static void write_definition(FILE *stream, const struct model *model, int node) {
    static const char *const shapes[MODEL_SHAPES] = {
        [MODEL_ELL] = "(Include n0 \"ell.obj\")\n",
        [MODEL_STRETCH] = "(Include n1 \"square.obj\" (morph \"wide.obj\" {t/10}))\n",
        [MODEL_TETRA] = "(Include n2 \"tetra.obj\")\n",
        [MODEL_HILL] = "(Include n3 \"hill.obj\" (morph \"dale.obj\" {t/10}))\n",
        [MODEL_SPHERE] = "(Sphere n4)\n"};
    if (node < MODEL_SHAPES) {
        fputs(shapes[node], stream);
    } else if (node == NODES) {
        write_view(stream, model->view);
    } else {
        fprintf(stream, "(G n%d\n", node);
        for (int place = 0; place < MODEL_CHILDREN; place++) {
            write_instance(stream, &model->instances[node - MODEL_SHAPES][place], place);
        }
        if (node == NODES - 1 && model->view != MODEL_FLAT) {
            fprintf(stream, "  (I eye eye (T 0 0 %d)) (I glow glow)", MODEL_EYE);
        }
        fputs(")\n", stream);
    }
}

char *model_text(const struct model *model, int order) {
    struct random random = random_seeded(order);
    int nodes[DEFINITIONS] = {0};
    for (int i = 0; i < DEFINITIONS; i++) {
        int other = random_below(&random, i + 1);
        nodes[i] = nodes[other];
        nodes[other] = i;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    CHECK(stream != NULL, "out of memory");
    for (int i = 0; i < DEFINITIONS; i++) {
        write_definition(stream, model, nodes[i]);
    }
    fclose(stream);
    return text;
}

void model_apply(const struct model *model, scene_view *view) {
    for (int i = 0; i < MODEL_GROUPS * MODEL_CHILDREN; i++) {
        const struct model_instance *it = &model->instances[i / MODEL_CHILDREN][i % MODEL_CHILDREN];
        const struct fmt_transformation edit = {FMT_ROTATE_Z, .arguments = {it->edit_degrees}};
        char name[32];
        snprintf(name, sizeof name, "n%d/i%d", MODEL_SHAPES + i / MODEL_CHILDREN,
                 i % MODEL_CHILDREN);
        element_id element = fixture_element(view, name);
        assert_true(!it->hidden || edits_hide(&view->edits, element, true));
        assert_true(it->edit_degrees == 0 || edits_transform(&view->edits, element, &edit));
        assert_true(!it->jiggles || edits_jiggle(&view->edits, element, JIGGLE_BY_FRAME, 0));
    }
    scene_evaluate(view, model->t);
}

scene_view *model_open(const struct model *model, int side) {
    char *text = model_text(model, 0);
    scene_view *view = fixture_view(text, (scene_view_options){.width = side, .height = side});
    free(text);
    model_apply(model, view);
    return view;
}
