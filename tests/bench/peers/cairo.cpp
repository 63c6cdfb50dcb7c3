// Fills a flat .field with Cairo, antialiased, and times it as `ours frame` is timed.
//
//     cairo FIELD PICTURE
#include "tests/bench/report.h"

#include <cairo/cairo.h>
#include <cmath>
#include <fstream>
#include <tiny_obj_loader.h>
#include <vector>

struct Look {
    std::vector<tinyobj::real_t> corners; // x, y and z of each
    cairo_pattern_t *color;
};

struct Leaf {
    size_t look;
    double x, y, z, angle, rate;
};

// Red and blue change places, so that a pixel's bytes are in our order.
static Look read_look(std::istream &file) {
    std::string mesh;
    double red = 0, green = 0, blue = 0;
    file >> mesh >> red >> green >> blue;
    tinyobj::ObjReader reader;
    bench_require(reader.ParseFromFile(mesh), "read a mesh");
    return {reader.GetAttrib().vertices, cairo_pattern_create_rgb(blue, green, red)};
}

// Groups move nothing, so only the leaves are kept.
static std::vector<Leaf> read_leaves(std::istream &file) {
    std::vector<Leaf> leaves;
    std::string name;
    for (unsigned children = 0; file >> name >> children;) {
        if (children == 0) {
            Leaf &leaf = leaves.emplace_back();
            file >> leaf.look >> leaf.x >> leaf.y >> leaf.z >> leaf.angle >> leaf.rate;
        }
    }
    return leaves;
}

// Native code places the corners, which is quicker than setting Cairo's matrix.
static void fill(cairo_t *cairo, const Leaf &leaf, const Look &look, double t) {
    const double scale = BENCH_SIDE / 40.0;
    double angle = (leaf.angle + leaf.rate * t) * M_PI / 180;
    double c = std::cos(angle), s = std::sin(angle);
    for (size_t i = 0; i < look.corners.size(); i += 3) {
        double x = look.corners[i], y = look.corners[i + 1];
        cairo_line_to(cairo, (20 + leaf.x + c * x - s * y) * scale,
                      (20 + leaf.y + s * x + c * y) * scale);
    }
    cairo_set_source(cairo, look.color);
    cairo_fill(cairo);
}

int main(int argc, char **argv) {
    static uint32_t pixels[BENCH_PIXELS];
    bench_require(argc == 3, "understand the arguments");
    std::ifstream file(argv[1]);
    double unused = 0;
    size_t count = 0;
    file >> unused >> unused >> unused >> unused >> count;
    std::vector<Look> looks;
    while (looks.size() < count) {
        looks.push_back(read_look(file));
    }
    std::vector<Leaf> leaves = read_leaves(file);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char *>(pixels), CAIRO_FORMAT_RGB24, BENCH_SIDE, BENCH_SIDE,
        BENCH_SIDE * sizeof *pixels);
    cairo_t *cairo = cairo_create(surface);

    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_paint(cairo);
        for (const Leaf &leaf : leaves) {
            fill(cairo, leaf, looks.at(leaf.look), repeat);
        }
        cairo_surface_flush(surface);
        bench_lap(repeat, start, 1);
    }
    bench_require(cairo_status(cairo) == CAIRO_STATUS_SUCCESS, "draw");
    bench_save(argv[2], pixels);
}
