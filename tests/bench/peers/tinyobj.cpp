// Times tinyobjloader on a file, and gives its triangles' count and the sum of their coordinates'
// magnitudes.
#include "tests/bench/report.h"

#include <cmath>
#include <tiny_obj_loader.h>

int main(int argc, char **argv) {
    bench_require(argc == 2, "understand the arguments");
    tinyobj::ObjReaderConfig config;
    config.triangulate = false; // The file holds only triangles.
    config.vertex_color = false;
    tinyobj::ObjReader reader;
    double start = bench_now();
    bench_require(reader.ParseFromFile(argv[1], config), "read the mesh");
    bench_lap(BENCH_REPEATS, start, 1);
    const tinyobj::mesh_t &mesh = reader.GetShapes().at(0).mesh;
    double sum = 0;
    for (const tinyobj::index_t &corner : mesh.indices) {
        const tinyobj::real_t *position = &reader.GetAttrib().vertices[3 * corner.vertex_index];
        sum += std::fabs(position[0]) + std::fabs(position[1]) + std::fabs(position[2]);
    }
    std::printf("%zu %.17g\n", mesh.num_face_vertices.size(), sum);
}
