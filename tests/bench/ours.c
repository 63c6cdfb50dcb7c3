/* Times the work that has no command of its own. report.h describes what it prints.
 *
 *     ours frame SCENE PICTURE [N]  evaluate, draw with N samples, and read back
 *     ours trace SCENE PICTURE N    ray-trace on N threads
 *     ours rays SCENE               cast one primary ray; gives how far it goes
 *     ours expressions SCENE        evaluate one expression; gives each leaf's x
 *     ours patch SCENE              evaluate a mesh that deforms; gives each vertex
 *     ours surface SCENE            the same, with the normals and the BVH that a camera needs
 *     ours open SCENE               open, verify and evaluate; gives the leaves' count and sum
 *     ours enclose SCENE            the same, and work out the boxes that a frame or pick needs
 *     ours pick SCENE               pick one pixel; gives the leaves hit and the nearest point
 *     ours read OBJ                 read and parse; gives the faces' count and sum
 *     ours mesh SCENE               untimed; gives the same of the scene's first mesh */
#include "compiler/obj/obj.h"
#include "player/render/gl/offscreen.h"
#include "player/render/raster/rasteriser.h"
#include "player/render/trace/tracer.h"
#include "runtime/pose/bvh.h"
#include "runtime/pose/mesh_bvh.h"
#include "runtime/pose/shape.h"
#include "runtime/stream/stream.h"
#include "runtime/vm.h"
#include "tests/bench/report.h"

#include <sched.h>
#include <string.h>

/* The file and the view last until the program ends. */
static scene_view *open_view(const char *path) {
    const scene_view_options options = {.width = BENCH_SIDE, .height = BENCH_SIDE};
    scene_file *file = scene_open(path, NULL);
    scene_view *view = NULL;
    bench_require(file != NULL && scene_view_create(file, &options, &view) == SCENE_OK,
                  "open the scene");
    return view;
}

/* With the renderer that an export would have. */
static void time_frames(const char *path, const char *picture, int samples) {
    static uint32_t pixels[BENCH_PIXELS];
    const struct render_options options = {.boxes = false};
    scene_view *view = open_view(path);
    cpu_set_t cores;
    bench_require(sched_getaffinity(0, sizeof cores, &cores) == 0, "count the cores");
    struct renderer *renderer =
        view_is_flat(view)
            ? rasteriser_create(view->file, (struct raster_settings){samples, CPU_COUNT(&cores)})
            : offscreen_create(view, samples);
    bench_require(renderer != NULL, "make a renderer");
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        renderer_evaluate(renderer, view, repeat);
        bench_require(renderer->render(renderer, view, &options, pixels) == SCENE_OK, "draw");
        bench_lap(repeat, start, 1);
    }
    bench_save(picture, pixels);
}

static void time_tracing(const char *path, const char *picture, int threads) {
    static uint32_t pixels[BENCH_PIXELS];
    const struct render_options options = {.boxes = false};
    scene_view *view = open_view(path);
    struct renderer *tracer = tracer_renderer(view->file, (struct trace_settings){1, 4, threads});
    bench_require(tracer != NULL, "make a tracer");
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        bench_require(tracer->render(tracer, view, &options, pixels) == SCENE_OK, "trace");
        bench_lap(repeat, start, 1);
    }
    bench_save(picture, pixels);
}

/* As the tracer casts them: as a stream, and alone if that defers them. */
static void cast_wave(scene_view *view, struct stream *stream, const struct stream_target *target,
                      int first, double *distances) {
    static struct stream_ray rays[STREAM_RAYS];
    static struct stream_hit found[STREAM_RAYS];
    double ts_per_length[STREAM_RAYS];
    int count = BENCH_PIXELS - first < STREAM_RAYS ? BENCH_PIXELS - first : STREAM_RAYS;
    for (int i = 0, pixel = first; i < count; i++, pixel++) {
        vec3 direction = {bench_slope(pixel % BENCH_SIDE), bench_slope(pixel / BENCH_SIDE), -1};
        ts_per_length[i] = 1 / vec3_length(direction);
        rays[i] = (struct stream_ray){
            {0, 0, BENCH_EYE}, 0, vec3_scale(direction, ts_per_length[i]), INFINITY};
    }
    stream_cast(stream, target, &(struct stream_query){.rays = rays, .count = (size_t)count},
                found);
    for (int i = 0; i < count; i++) {
        double length = found[i].outcome == STREAM_HIT ? found[i].t : 0;
        if (found[i].outcome == STREAM_DEFERRED) {
            const struct ray_query query = {
                ray_make(rays[i].origin, rays[i].direction, 0, INFINITY), view->max_nodes,
                .frameless = true};
            struct ray_hit hit;
            ray_nearest(&view->pose, &query, &view->rays, &hit);
            length = hit.path == NULL ? 0 : hit.t;
        }
        distances[first + i] = length * ts_per_length[i];
    }
}

static void time_rays(const char *path) {
    static double distances[BENCH_PIXELS];
    scene_view *view = open_view(path);
    struct stream *stream = stream_create();
    bench_require(stream != NULL && pose_build_bvhs(&view->pose, BVHS_FOR_ALL, NULL) &&
                      pose_build_mesh_bvhs(&view->pose, BVHS_FOR_ALL, NULL),
                  "build the BVHs");
    const struct stream_target target = stream_target_of(&view->pose);
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int first = 0; first < BENCH_PIXELS; first += STREAM_RAYS) {
            cast_wave(view, stream, &target, first, distances);
        }
        bench_lap(repeat, start, BENCH_PIXELS);
    }
    bench_print_distances(distances);
    free(stream);
}

static bool print_x(const scene_leaf *leaf, void *context) {
    (void)context;
    printf("%.17g\n", leaf->matrix[3]);
    return true;
}

static void time_expressions(const char *path) {
    scene_view *view = open_view(path);
    const struct fmt_tables *tables = view->tables;
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int sweep = 0; sweep < BENCH_SWEEPS; sweep++) {
            for (uint32_t i = 0; i < tables->programs_count; i++) {
                vm_run(&tables->programs[i], tables->code, tables->operands,
                       repeat * BENCH_SWEEPS + sweep, view->pose.results);
            }
        }
        bench_lap(repeat, start, BENCH_SWEEPS);
    }
    scene_evaluate(view, BENCH_REPEATS);
    bench_require(scene_visit_leaves(view, print_x, NULL) == SCENE_OK, "list the leaves");
}

static void time_patch(const char *path, bool encloses) {
    scene_view *view = open_view(path);
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int sweep = 0; sweep < BENCH_SWEEPS; sweep++) {
            scene_evaluate(view, repeat * BENCH_SWEEPS + sweep);
            if (encloses) {
                pose_enclose(&view->pose);
            }
        }
        bench_lap(repeat, start, BENCH_SWEEPS);
    }
    struct shape_mesh mesh = shape_mesh(&view->pose, &view->tables->nodes[0]);
    for (uint32_t i = 0; i < mesh.record->vertex_count; i++) {
        vec3 vertex = shape_vertex(&mesh, i);
        printf("%.9g %.9g %.9g\n", vertex.x, vertex.y, vertex.z);
    }
}

struct totals {
    size_t leaves;
    double sum; /* of the magnitudes in their matrices */
};

static bool add_leaf(const scene_leaf *leaf, void *context) {
    struct totals *totals = context;
    totals->leaves++;
    for (size_t i = 0; i < COUNT_OF(leaf->matrix); i++) {
        totals->sum += fabs(leaf->matrix[i]);
    }
    return true;
}

/* Once only: a second time would find its memory already paged in. */
static void time_open(const char *path, bool encloses) {
    double start = bench_now();
    scene_view *view = open_view(path);
    if (encloses) {
        pose_enclose(&view->pose);
    }
    bench_lap(BENCH_REPEATS, start, 1);
    struct totals totals = {0};
    bench_require(scene_visit_leaves(view, add_leaf, &totals) == SCENE_OK, "list the leaves");
    printf("%zu %.17g\n", totals.leaves, totals.sum);
}

static size_t pick(scene_view *view, int repeat, int ray) {
    int x = 0;
    int y = 0;
    size_t count = 0;
    bench_pixel(repeat, ray, &x, &y);
    bench_require(scene_pick(view, x, y, &count) == SCENE_OK, "pick");
    return count;
}

static void time_picks(const char *path) {
    static const scene_hit miss;
    scene_view *view = open_view(path);
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int ray = 0; ray < BENCH_RAYS; ray++) {
            pick(view, repeat, ray);
        }
        bench_lap(repeat, start, BENCH_RAYS);
    }
    for (int ray = 0; ray < BENCH_RAYS; ray++) {
        size_t count = pick(view, 0, ray);
        const double *point = (count == 0 ? &miss : scene_hit_at(view, 0))->point;
        printf("%zu %.9g %.9g %.9g\n", count, point[0], point[1], point[2]);
    }
}

static void time_read(const char *path) {
    const struct compile_options options = {0};
    jmp_buf escape;
    struct compilation c = {.options = &options, .heap.escape = &escape};
    if (setjmp(escape) != 0) {
        bench_require(false, "finish reading");
    }
    struct polygons polygons = {0};
    double start = bench_now();
    struct file_contents contents;
    bench_require(file_read_from_disk(NULL, path, FILE_INCLUDED, &c.heap, &contents) == 0,
                  "read the file");
    struct source source = {path, contents.bytes, .size = contents.size};
    bench_require(source_normalize(&c.heap, &source) && obj_read(&c, &source, &polygons, NULL),
                  "parse the mesh");
    bench_lap(BENCH_REPEATS, start, 1);
    double sum = 0;
    for (size_t i = 0; i < polygons.corners.count; i++) {
        vec3 position = polygons.positions.items[polygons.corners.items[i]];
        sum += fabs(position.x) + fabs(position.y) + fabs(position.z);
    }
    printf("%zu %.17g\n", polygons.faces.count, sum);
    heap_release(&c.heap);
}

static void sum_mesh(const char *path) {
    const struct fmt_tables *tables = open_view(path)->tables;
    const struct fmt_mesh *mesh = tables->meshes;
    double sum = 0;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        const float *position = tables->vectors[mesh->positions + tables->indices[i]].v;
        for (int axis = 0; axis < 3; axis++) {
            sum += fabs(mesh->origin[axis] + position[axis]);
        }
    }
    printf("%u %.17g\n", mesh->triangle_count, sum);
}

int main(int argc, char **argv) {
    if ((argc == 4 || argc == 5) && strcmp(argv[1], "frame") == 0) {
        time_frames(argv[2], argv[3], argc == 5 ? (int)strtol(argv[4], NULL, 10) : 1);
    } else if (argc == 5 && strcmp(argv[1], "trace") == 0) {
        time_tracing(argv[2], argv[3], (int)strtol(argv[4], NULL, 10));
    } else if (argc == 3 && strcmp(argv[1], "rays") == 0) {
        time_rays(argv[2]);
    } else if (argc == 3 && strcmp(argv[1], "expressions") == 0) {
        time_expressions(argv[2]);
    } else if (argc == 3 && (strcmp(argv[1], "open") == 0 || strcmp(argv[1], "enclose") == 0)) {
        time_open(argv[2], strcmp(argv[1], "enclose") == 0);
    } else if (argc == 3 && (strcmp(argv[1], "patch") == 0 || strcmp(argv[1], "surface") == 0)) {
        time_patch(argv[2], strcmp(argv[1], "surface") == 0);
    } else if (argc == 3 && strcmp(argv[1], "read") == 0) {
        time_read(argv[2]);
    } else if (argc == 3 && strcmp(argv[1], "mesh") == 0) {
        sum_mesh(argv[2]);
    } else {
        bench_require(argc == 3 && strcmp(argv[1], "pick") == 0, "understand the arguments");
        time_picks(argv[2]);
    }
    return EXIT_SUCCESS;
}
