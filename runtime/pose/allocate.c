/* A pose takes all the memory that evaluating needs when it is made. */
#include "runtime/pose/deform.h"
#include "runtime/pose/mesh_bvh.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Zeroed room that is about to be filled. Asking for all its pages at once costs a fraction of
 * faulting on each; a kernel that declines the advice loses only that. */
static void *allocate_eagerly(size_t count, size_t size) {
    char *block = calloc(count, size);
    size_t page = (size_t)getpagesize();
    if (block != NULL && count * size > 16 * page) {
        size_t skipped = -(uintptr_t)block % page;
        size_t whole_pages = (count * size - skipped) / page * page;
        madvise(block + skipped, whole_pages, MADV_HUGEPAGE);
        madvise(block + skipped, whole_pages, MADV_POPULATE_WRITE);
    }
    return block;
}

bool pose_init(struct pose *pose, const struct fmt_tables *tables) {
    size_t instances = tables->instances_count;
    *pose = (struct pose){
        .tables = tables,
        .results = allocate_eagerly((size_t)tables->expressions_count + 1, sizeof *pose->results),
        .nodes = allocate_eagerly(tables->nodes_count, sizeof *pose->nodes),
        .instances = allocate_eagerly(instances, sizeof *pose->instances),
        .top_rows = allocate_eagerly(instances, sizeof *pose->top_rows),
        .bottom_rows = reallocarray(NULL, instances, sizeof *pose->bottom_rows),
        .hulls = reallocarray(NULL, instances, sizeof *pose->hulls),
    };
    return pose->results != NULL && pose->nodes != NULL && pose->instances != NULL &&
           pose->top_rows != NULL && pose->bottom_rows != NULL && pose->hulls != NULL &&
           deform_init(pose);
}

void pose_free(struct pose *pose) {
    deform_free(pose);
    pose_free_mesh_bvhs(pose);
    free(pose->results);
    free(pose->nodes);
    free(pose->instances);
    free(pose->top_rows);
    free(pose->bottom_rows);
    free(pose->hulls);
    free(pose->balls);
    free(pose->bvh_nodes.items);
}
