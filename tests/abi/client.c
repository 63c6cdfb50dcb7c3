/* Calls every function of release 1.0.0, through that release's own header, and prints every field.
 *
 *     client SCENE */
#include "tests/abi/1.0.0/scene.h"

#include <stdio.h>

static bool print_leaf(const scene_leaf *leaf, void *context) {
    fprintf(context, "%s %s %s, matrix", leaf->path, leaf->element, leaf->kind);
    for (size_t i = 0; i < 16; i++) {
        fprintf(context, " %g", leaf->matrix[i]);
    }
    fprintf(context, ", colour %d %g %g %g, lod %d\n", leaf->has_color, leaf->color[0],
            leaf->color[1], leaf->color[2], leaf->lod);
    return true;
}

static void print_hits(scene_view *view, scene_status status, const size_t *count) {
    printf("status %d, %zu hit, then %s\n", status, *count,
           scene_hit_at(view, *count) == NULL ? "none" : "more");
    for (size_t i = 0; i < *count; i++) {
        const scene_hit *hit = scene_hit_at(view, i);
        printf("%s %s, depth %g %g, face %d", scene_hit_path(view, i), hit->element, hit->near,
               hit->far, hit->face);
        if (hit->has_point) {
            printf(", at %g %g %g, weights %g %g", hit->point[0], hit->point[1], hit->point[2],
                   hit->u, hit->v);
        }
        printf("\n");
    }
}

static void use_view(const scene_file *file, uint64_t max_nodes) {
    const scene_view_options options = {40, 40, max_nodes, true};
    scene_view *view = NULL;
    size_t count = 0;
    if (scene_view_create(file, &options, &view) != SCENE_OK) {
        return;
    }
    scene_evaluate(view, 3);
    scene_status status = scene_visit_leaves(view, print_leaf, stdout);
    if (status == SCENE_OK) {
        print_hits(view, scene_pick(view, 22, 19, &count), &count);
        print_hits(view, scene_pick_rectangle(view, 0, 0, 40, 40, &count), &count);
        print_hits(view, scene_pick(view, 40, 0, &count), &count);
    } else {
        printf("status %d\n", status);
    }
    scene_view_destroy(view);
}

int main(int argc, char **argv) {
    scene_error error;
    scene_file *file = scene_open_buffer("no scene at all", 15, &error);
    printf("status %d: %.20s\n", error.status, error.message);
    printf("%s\n", scene_status_text(SCENE_ERROR_MEMORY));
    if (file != NULL || argc != 2 || (file = scene_open(argv[1], NULL)) == NULL) {
        return 1;
    }
    use_view(file, 0);
    use_view(file, 1);
    scene_close(file);
    return 0;
}
