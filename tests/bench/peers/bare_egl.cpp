// The least that a program can do to draw a frame and put it in a file: one white triangle.
// It prints the name of the OpenGL driver.
#include "context.hpp"

#include <cstdio>

int main(int argc, char **argv) {
    bench_require(argc == 2, "understand the arguments");
    open_context();
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1);
    glVertex2f(1, -1);
    glVertex2f(0, 1);
    glEnd();
    bench_save(argv[1], read_picture());
    std::printf("%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}
