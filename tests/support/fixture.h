/* Compiles a scene's text in memory, and opens it. A scene may include these files:
 *
 *   square.obj  two units across, centred on the origin, in the plane z = 0
 *   wide.obj    the same, three times as wide, to morph to
 *   ell.obj     the square without its quarter x > 0, y > 0, as one concave face
 *   tetra.obj   corners at the origin and one unit along each axis
 *   wire.obj    the square's diagonals as lines, and its centre as a point
 *   hill.obj    z = 1 - x² - y² over the square, in enough faces to be given a BVH
 *   dale.obj    the same upside down and twice as long in y, to morph to
 *   arm.scd     a scene to import: a sphere, `hand`, at a distance of `reach`
 *   box.txt     the same in CS4451: a turned cube */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "runtime/view.h"
#include "tests/support/in_memory.h"

enum {
    FIXTURE_HILL_CELLS = 8 /* along each side; faces run along x first */
};

struct fixture_binary {
    char *bytes; /* to be freed */
    size_t size;
};

/* The files above. */
const struct memory_file *fixture_files(size_t *count);

/* These abort, with the reason, on any failure. */
struct fixture_binary fixture_compile(const char *text, struct compile_options options);
scene_view *fixture_open(struct fixture_binary binary, scene_view_options options);
scene_view *fixture_view(const char *text, scene_view_options options);

/* Destroys a view that one of those made, and closes its file. */
void fixture_close(scene_view *view);

/* The first element of a name, or FMT_NONE. */
element_id fixture_find(const struct fmt_tables *tables, const char *name);

/* Aborts if the scene has no such element. */
element_id fixture_element(const scene_view *view, const char *name);

#endif
