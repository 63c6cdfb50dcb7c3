// Times OpenSceneGraph on the work of ours.c, and prints the same results.
//
//     osg frame FIELD PICTURE
//     osg pick FIELD
//     osg write FIELD FILE      saves the graph at frame 0 as .osgb or .osgt
//     osg open FILE
#include "context.hpp"
#include "osg_field.hpp"

#include <osg/KdTree>
#include <osg/LightModel>
#include <osg/Material>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>
#include <osgUtil/LineSegmentIntersector>
#include <osgViewer/Viewer>
#include <set>
#include <sstream>

namespace {

// The view and the lights that fields.py gives our scenes.
const double FLAT_HALF_SIDE = 20;
const osg::Vec3d EYE(0, 0, 80);
const double SLOPE = 0.25, NEAR = 40, FAR = 120;
const osg::Vec4 AMBIENT(0.2F, 0.2F, 0.2F, 1), SUN(0.8F, 0.8F, 0.8F, 1);

void light(osgViewer::Viewer &viewer) {
    viewer.setLightingMode(osg::View::HEADLIGHT);
    viewer.getLight()->setAmbient({0, 0, 0, 1});
    viewer.getLight()->setDiffuse(SUN);
    osg::ref_ptr model = new osg::LightModel;
    model->setAmbientIntensity(AMBIENT);
    osg::ref_ptr material = new osg::Material;
    material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
    osg::StateSet *state = viewer.getSceneData()->getOrCreateStateSet();
    state->setAttribute(model);
    state->setAttribute(material);
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    viewer.getCamera()->setViewMatrix(osg::Matrix::translate(-EYE));
    double half = SLOPE * NEAR;
    viewer.getCamera()->setProjectionMatrixAsFrustum(-half, half, -half, half, NEAR, FAR);
}

void flatten(osgViewer::Viewer &viewer) {
    osg::StateSet *state = viewer.getSceneData()->getOrCreateStateSet();
    state->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    viewer.getCamera()->setClearMask(GL_COLOR_BUFFER_BIT);
    viewer.getCamera()->setProjectionMatrixAsOrtho2D(-FLAT_HALF_SIDE, FLAT_HALF_SIDE,
                                                     -FLAT_HALF_SIDE, FLAT_HALF_SIDE);
}

void time_frames(const Field &field, const char *picture) {
    GLuint framebuffer = open_context();
    osgViewer::Viewer viewer;
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, BENCH_SIDE, BENCH_SIDE)
        ->setDefaultFboId(framebuffer);
    viewer.setSceneData(field.root);
    osg::Camera *camera = viewer.getCamera();
    camera->setClearColor({0, 0, 0, 1});
    camera->setDrawBuffer(GL_COLOR_ATTACHMENT0);
    camera->setReadBuffer(GL_COLOR_ATTACHMENT0);
    // Everything is in view, so these would only cost it time.
    camera->setCullingMode(osg::CullSettings::NO_CULLING);
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    (field.lit ? light : flatten)(viewer);
    viewer.realize();
    const uint32_t *pixels = nullptr;
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        field.animate(repeat);
        viewer.frame();
        pixels = read_picture();
        bench_lap(repeat, start, 1);
    }
    bench_save(picture, pixels);
}

osg::ref_ptr<osgUtil::LineSegmentIntersector> pick(osg::Node &root, int repeat, int ray) {
    int x = 0;
    int y = 0;
    bench_pixel(repeat, ray, &x, &y);
    osg::Vec3d direction(SLOPE * ((2 * x + 1.0) / BENCH_SIDE - 1),
                         SLOPE * (1 - (2 * y + 1.0) / BENCH_SIDE), -1);
    osg::ref_ptr intersector =
        new osgUtil::LineSegmentIntersector(EYE + direction * NEAR, EYE + direction * FAR);
    static osgUtil::IntersectionVisitor visitor;
    visitor.setIntersector(intersector);
    root.accept(visitor);
    return intersector;
}

void time_picks(osg::Node &root) {
    osg::ref_ptr builder = new osg::KdTreeBuilder;
    root.accept(*builder);
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int ray = 0; ray < BENCH_RAYS; ray++) {
            pick(root, repeat, ray);
        }
        bench_lap(repeat, start, BENCH_RAYS);
    }
    for (int ray = 0; ray < BENCH_RAYS; ray++) {
        osg::ref_ptr intersector = pick(root, 0, ray);
        std::set<osg::NodePath> leaves;
        for (const auto &hit : intersector->getIntersections()) {
            leaves.insert(hit.nodePath);
        }
        osg::Vec3d point = leaves.empty()
                               ? osg::Vec3d()
                               : intersector->getFirstIntersection().getWorldIntersectPoint();
        std::printf("%zu %.9g %.9g %.9g\n", leaves.size(), point.x(), point.y(), point.z());
    }
}

struct Totals : osg::NodeVisitor {
    size_t leaves = 0;
    double sum = 0;

    Totals() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {
    }

    void apply(osg::MatrixTransform &leaf) override {
        leaves++;
        for (int i = 0; i < 16; i++) {
            sum += std::fabs(leaf.getMatrix().ptr()[i]);
        }
    }
};

// A round trip of one node loads the plugins, so that the time is the reading's alone.
void load_plugins() {
    osgDB::ReaderWriter *format = osgDB::Registry::instance()->getReaderWriterForExtension("osgb");
    bench_require(format != nullptr, "find the plugin for .osgb");
    osg::ref_ptr node = new osg::MatrixTransform;
    std::stringstream stream;
    format->writeNode(*node, stream);
    format->readNode(stream);
}

void time_open(const char *path) {
    load_plugins();
    double start = bench_now();
    osg::ref_ptr<osg::Node> root = osgDB::readRefNodeFile(path);
    bench_lap(BENCH_REPEATS, start, 1);
    bench_require(root.valid(), "read the graph");
    Totals totals;
    root->accept(totals);
    std::printf("%zu %.17g\n", totals.leaves, totals.sum);
}

} // namespace

int main(int argc, char **argv) {
    std::string command = argc > 1 ? argv[1] : "";
    if (argc == 4 && command == "frame") {
        time_frames(Field(argv[2]), argv[3]);
    } else if (argc == 4 && command == "write") {
        bench_require(osgDB::writeNodeFile(*Field(argv[2]).root, argv[3]), "write the graph");
    } else if (argc == 3 && command == "pick") {
        time_picks(*Field(argv[2]).root);
    } else {
        bench_require(argc == 3 && command == "open", "understand the arguments");
        time_open(argv[2]);
    }
}
