#include "tests/support/crowd.h"

#include "tests/support/fixture.h"
#include "tests/support/random.h"

#include <stdio.h>

static void write_numbers(FILE *stream, struct random *random, int count, double low, double high) {
    for (int i = 0; i < count; i++) {
        fprintf(stream, " %.6g", random_between(random, low, high));
    }
}

static void write_child(FILE *stream, struct random *random, int index, double size, bool moves) {
    static const char *const shapes[] = {"ball", "tetra", "hill"};
    fprintf(stream, "(I i%d %s (S", index, index % 10 == 9 ? "cluster" : shapes[index % 3]);
    write_numbers(stream, random, 3, size / 2, size);
    fputs(random_one_in(random, 4) ? ") (S -1 1 1) (R" : ") (R", stream);
    write_numbers(stream, random, 4, 1, 360);
    fputs(") (T", stream);
    write_numbers(stream, random, 3, -CROWD_REACH, CROWD_REACH);
    fputs(")", stream);
    if (moves) {
        fprintf(stream, " (T {%.3f*t} 0 0)", random_between(random, -1, 1));
    }
    fputs(")\n", stream);
}

scene_view *crowd_open(int seed, int children, double size) {
    struct random random = random_seeded(seed);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    fputs("(Sphere ball) (Include tetra \"tetra.obj\") (Include hill \"hill.obj\")"
          "(Camera eye (l -0.3) (r 0.3) (b -0.3) (t 0.3))"
          "(G two (I a tetra (S .01 .01 .01)) (I b tetra (S .01 .01 .01) (T .02 0 0)))"
          "(G four (I a two) (I b two (T 0 .02 0))) (G cluster (I a four) (I b four (T 0 0 .02)))"
          "(G top (I eye eye (T 0 0 80)) (I still still) (I moving moving)) (Render top)",
          stream);
    for (int moves = 0; moves <= 1; moves++) {
        fprintf(stream, "(G %s\n", moves ? "moving" : "still");
        for (int i = 0; i < children; i++) {
            write_child(stream, &random, i, size, moves);
        }
        fputs(")\n", stream);
    }
    fclose(stream);
    scene_view *view =
        fixture_view(text, (scene_view_options){.width = CROWD_SIDE, .height = CROWD_SIDE});
    free(text);
    return view;
}
