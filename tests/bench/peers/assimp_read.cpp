// Times assimp on a file, with no post-processing, and gives its triangles' count and the sum of
// their coordinates' magnitudes. Starting, registering the importers and freeing are left out.
#include "tests/bench/report.h"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <cmath>

int main(int argc, char **argv) {
    bench_require(argc == 2, "understand the arguments");
    Assimp::Importer importer;
    double start = bench_now();
    const aiScene *scene = importer.ReadFile(argv[1], 0);
    bench_lap(BENCH_REPEATS, start, 1);
    bench_require(scene != nullptr && scene->mNumMeshes == 1, "read the model");
    const aiMesh &mesh = *scene->mMeshes[0];
    double sum = 0;
    for (unsigned face = 0; face < mesh.mNumFaces; face++) {
        for (unsigned corner = 0; corner < mesh.mFaces[face].mNumIndices; corner++) {
            const aiVector3D &position = mesh.mVertices[mesh.mFaces[face].mIndices[corner]];
            sum += double{std::fabs(position.x)} + std::fabs(position.y) + std::fabs(position.z);
        }
    }
    printf("%u %.17g\n", mesh.mNumFaces, sum);
}
