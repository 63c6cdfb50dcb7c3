/* evaluate SCENE: times all that a frame needs before it is drawn, and gives each leaf's matrix and
 * the vertices of each mesh that deforms. It is built both natively and as WebAssembly. */
#include "runtime/pose/shape.h"
#include "runtime/view.h"
#include "tests/bench/report.h"

static const double WARM_UP_SECONDS = 1; /* an engine optimises WebAssembly while it runs */

static void evaluate(scene_view *view, int repeat) {
    for (int sweep = 0; sweep < BENCH_SWEEPS; sweep++) {
        scene_evaluate(view, repeat * BENCH_SWEEPS + sweep);
        view_camera(view);
    }
}

static bool print_matrix(const scene_leaf *leaf, void *context) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(leaf->matrix); i++) {
        printf("%.17g%c", leaf->matrix[i], i + 1 < COUNT_OF(leaf->matrix) ? ' ' : '\n');
    }
    return true;
}

static void print_deformed(const scene_view *view, const struct fmt_node *node) {
    struct shape_mesh mesh = shape_mesh(&view->pose, node);
    for (uint32_t i = 0; mesh.deforms && i < mesh.record->vertex_count; i++) {
        vec3 vertex = shape_vertex(&mesh, i);
        printf("%.9g %.9g %.9g\n", vertex.x, vertex.y, vertex.z);
    }
}

int main(int argc, char **argv) {
    scene_file *file = argc == 2 ? file_open_copy(argv[1], NULL) : NULL;
    scene_view *view = NULL;
    bench_require(file != NULL && scene_view_create(file, NULL, &view) == SCENE_OK,
                  "open the scene");
    for (double start = bench_now(); bench_now() - start < WARM_UP_SECONDS;) {
        evaluate(view, 0);
    }
    for (int repeat = 1; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        evaluate(view, repeat);
        bench_lap(repeat, start, BENCH_SWEEPS);
    }
    bench_require(scene_visit_leaves(view, print_matrix, NULL) == SCENE_OK, "list the leaves");
    for (uint32_t i = 0; i < view->tables->nodes_count; i++) {
        if (view->tables->nodes[i].kind == FMT_MESH) {
            print_deformed(view, &view->tables->nodes[i]);
        }
    }
    return EXIT_SUCCESS;
}
