// Times Embree's rtcIntersect1 on the mesh of an OBJ file, for one ray through each pixel, and
// gives how far some of them go.
#include "tests/bench/report.h"

#include <algorithm>
#include <cmath>
#include <embree3/rtcore.h>
#include <tiny_obj_loader.h>
#include <vector>

static RTCScene read_scene(const char *path) {
    tinyobj::ObjReader reader;
    bench_require(reader.ParseFromFile(path), "read the mesh");
    const auto &positions = reader.GetAttrib().vertices;
    const auto &corners = reader.GetShapes().at(0).mesh.indices;
    RTCDevice device = rtcNewDevice(nullptr);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto *vertices = static_cast<float *>(
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                3 * sizeof(float), positions.size() / 3));
    auto *indices = static_cast<unsigned *>(
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                3 * sizeof(unsigned), corners.size() / 3));
    std::copy(positions.begin(), positions.end(), vertices);
    std::transform(corners.begin(), corners.end(), indices,
                   [](tinyobj::index_t corner) { return corner.vertex_index; });
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, mesh);
    rtcCommitScene(scene);
    bench_require(rtcGetDeviceError(device) == RTC_ERROR_NONE, "build the scene");
    return scene;
}

static double cast(RTCScene scene, int pixel) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query;
    query.ray = {0,
                 0,
                 BENCH_EYE,
                 0,
                 float(bench_slope(pixel % BENCH_SIDE)),
                 float(bench_slope(pixel / BENCH_SIDE)),
                 -1,
                 0,
                 INFINITY,
                 ~0U,
                 0,
                 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : query.ray.tfar;
}

int main(int argc, char **argv) {
    bench_require(argc == 2, "understand the arguments");
    RTCScene scene = read_scene(argv[1]);
    std::vector<double> distances(BENCH_PIXELS);
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int pixel = 0; pixel < BENCH_PIXELS; pixel++) {
            distances[pixel] = cast(scene, pixel);
        }
        bench_lap(repeat, start, BENCH_PIXELS);
    }
    bench_print_distances(distances.data());
}
