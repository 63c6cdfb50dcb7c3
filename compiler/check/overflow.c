/* Finds constant transforms whose product is not finite, in one instance or down a path. Paths are
 * too many to try, so each node is given only the largest matrix that reaches it. That matrix is
 * one path's own, less any turns and moves that depend on t. */
#include "compiler/check/check.h"
#include "format/tables.h"
#include "runtime/math/transform.h"

/* ---- A quick bound, which clears nearly every scene ---- */

/* No entry of a product can pass the product of these, whatever rotations lie between. */
static double growth_of(const double *numbers, size_t count) {
    double growth = 1;
    for (size_t i = 0; i < count; i++) {
        growth += fabs(numbers[i]);
    }
    return growth;
}

static double instance_growth(const struct graph *graph, uint32_t instance) {
    double growth = 1;
    uint32_t end = graph_steps_end(graph, instance);
    for (uint32_t i = graph->instances.items[instance].first_step; i < end; i++) {
        const struct graph_step *step = &graph->steps.items[i];
        double numbers[FMT_MAX_TUPLE];
        if (step->kind != FMT_STEP_ROTATE && step->kind != FMT_STEP_ROTATE_Z &&
            graph_constants(graph, graph_values(graph, step->arguments),
                            fmt_step_arguments[step->kind], numbers)) {
            growth *= growth_of(numbers, fmt_step_arguments[step->kind]);
        }
    }
    return growth;
}

static bool may_overflow(struct heap *heap, const struct graph *graph) {
    double *bounds = heap_resize(heap, NULL, graph->nodes.count, sizeof *bounds);
    bool may = false;
    for (size_t n = 0; n < graph->nodes.count && !may; n++) {
        const struct graph_node *node = &graph->nodes.items[n];
        bounds[n] = 1;
        for (uint32_t i = graph_first_instance(node); i != FMT_NONE;
             i = graph->instances.items[i].next) {
            bounds[n] = max_of(instance_growth(graph, i) * bounds[graph->instances.items[i].child],
                               bounds[n]);
        }
        if (node->transformation != FMT_NONE) {
            bounds[n] *= growth_of(graph->transformations.items[node->transformation].arguments, 3);
        }
        may = isinf(bounds[n]);
    }
    heap_free(bounds);
    return may;
}

/* ---- The matrices themselves ---- */

struct arrival {
    mat4 world;
    double size; /* of its largest entry; 0 if no constant matrix reaches the node */
};

static bool keeps_size(enum fmt_step_kind kind) {
    return kind == FMT_STEP_ROTATE || kind == FMT_STEP_ROTATE_Z || kind == FMT_STEP_TRANSLATE;
}

/* The product of an instance's steps, as far as their sizes are known. False if that is not all. */
static bool constant_local(const struct graph *graph, uint32_t instance, mat4 *local) {
    *local = mat4_identity();
    uint32_t end = graph_steps_end(graph, instance);
    for (uint32_t i = graph->instances.items[instance].first_step; i < end; i++) {
        const struct graph_step *step = &graph->steps.items[i];
        double numbers[FMT_MAX_TUPLE];
        if (graph_constants(graph, graph_values(graph, step->arguments),
                            fmt_step_arguments[step->kind], numbers) &&
            (step->kind != FMT_STEP_ROTATE || numbers[1] != 0 || numbers[2] != 0 ||
             numbers[3] != 0)) {
            transform_step(local, step->kind, numbers);
        } else if (!keeps_size(step->kind)) {
            return false;
        }
    }
    uint32_t own = graph->nodes.items[graph->instances.items[instance].child].transformation;
    if (own != FMT_NONE) {
        mat4 inner = transform_matrix(&graph->transformations.items[own]);
        *local = mat4_mul(local, &inner);
    }
    return true;
}

static double largest_entry(const mat4 *m) {
    double largest = 0;
    for (size_t i = 0; i < 4; i++) {
        vec3 sizes = vec3_abs(vec4_xyz(m->row[i]));
        largest =
            max_of(max_of(max_of(sizes.x, sizes.y), max_of(sizes.z, fabs(m->row[i].w))), largest);
    }
    return largest;
}

/* True if the instance overflows. Otherwise it may give its child a larger matrix. */
static bool follow(const struct graph *graph, uint32_t instance, const mat4 *above,
                   struct arrival *arrivals) {
    mat4 world;
    if (constant_local(graph, instance, &world)) {
        world = mat4_mul(above, &world);
        struct arrival *child = &arrivals[graph->instances.items[instance].child];
        if (mat4_is_finite(&world) && largest_entry(&world) > child->size) {
            *child = (struct arrival){world, largest_entry(&world)};
        }
    }
    return !mat4_is_finite(&world);
}

void check_overflow(struct heap *heap, const struct graph *graph, struct findings *findings) {
    if (!may_overflow(heap, graph)) {
        return;
    }
    struct arrival *arrivals = heap_filled(heap, graph->nodes.count, sizeof *arrivals, 0);
    for (size_t n = graph->nodes.count; n-- > 0;) {
        const struct graph_node *node = &graph->nodes.items[n];
        mat4 above = arrivals[n].size > 0 ? arrivals[n].world
                     : node->transformation == FMT_NONE
                         ? mat4_identity()
                         : transform_matrix(&graph->transformations.items[node->transformation]);
        for (uint32_t i = graph_first_instance(node); i != FMT_NONE;
             i = graph->instances.items[i].next) {
            if (graph_constant_lod(graph, &graph->instances.items[i]) < 1 ||
                !follow(graph, i, &above, arrivals)) {
                continue;
            }
            if (findings->overflows == NULL) {
                findings->overflows = heap_filled(heap, graph->instances.count, sizeof(bool), 0);
            }
            findings->overflows[i] = true;
        }
    }
    heap_free(arrivals);
}
