// Builds an OpenSceneGraph graph from a .field file, which fields.py writes beside each scene.
#ifndef TESTS_BENCH_PEERS_OSG_FIELD_HPP
#define TESTS_BENCH_PEERS_OSG_FIELD_HPP

#include "tests/bench/report.h"

#include <fstream>
#include <map>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <tiny_obj_loader.h>
#include <vector>

// Indexed triangles in a display list, with a colour at each vertex.
inline osg::ref_ptr<osg::Geometry> load_geometry(const std::string &path, const osg::Vec4 &color) {
    tinyobj::ObjReader reader;
    bench_require(reader.ParseFromFile(path), "read a mesh");
    auto vector_at = [](const std::vector<tinyobj::real_t> &values, int index) {
        return osg::Vec3(values[3 * index], values[3 * index + 1], values[3 * index + 2]);
    };
    osg::ref_ptr positions = new osg::Vec3Array;
    osg::ref_ptr normals = new osg::Vec3Array;
    osg::ref_ptr triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
    std::map<std::pair<int, int>, unsigned> vertices;
    for (const tinyobj::index_t &corner : reader.GetShapes().at(0).mesh.indices) {
        auto [vertex, is_new] =
            vertices.try_emplace({corner.vertex_index, corner.normal_index}, vertices.size());
        if (is_new) {
            positions->push_back(vector_at(reader.GetAttrib().vertices, corner.vertex_index));
        }
        if (is_new && corner.normal_index >= 0) {
            normals->push_back(vector_at(reader.GetAttrib().normals, corner.normal_index));
        }
        triangles->push_back(vertex->second);
    }
    osg::ref_ptr colors = new osg::Vec4Array;
    colors->assign(positions->size(), color);
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setVertexArray(positions);
    geometry->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
    if (!normals->empty()) {
        geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    }
    geometry->addPrimitiveSet(triangles);
    geometry->setUseDisplayList(true); // On Mesa, quicker than buffer objects.
    geometry->setUseVertexBufferObjects(false);
    return geometry;
}

class Field {
  public:
    bool lit = false;
    osg::ref_ptr<osg::Node> root;

    explicit Field(const char *path) : file(path) {
        size_t count = 0;
        file >> lit >> axis.x() >> axis.y() >> axis.z() >> count;
        while (looks.size() < count) {
            std::string mesh;
            osg::Vec4 color(0, 0, 0, 1);
            file >> mesh >> color.r() >> color.g() >> color.b();
            looks.push_back(load_geometry(mesh, color));
        }
        root = read_node();
    }

    // Native code in one loop, which is quicker than a callback on each node.
    void animate(double t) const {
        for (const Leaf &leaf : moving) {
            place(leaf, t);
        }
    }

  private:
    struct Leaf {
        osg::MatrixTransform *node;
        osg::Vec3d position;
        double angle, rate;
    };

    std::ifstream file;
    osg::Vec3d axis;
    std::vector<osg::ref_ptr<osg::Geometry>> looks; // shared by all leaves of one shape and colour
    std::vector<Leaf> moving;

    void place(const Leaf &leaf, double t) const {
        osg::Matrix matrix =
            osg::Matrix::rotate(osg::DegreesToRadians(leaf.angle + leaf.rate * t), axis);
        matrix.setTrans(leaf.position);
        leaf.node->setMatrix(matrix);
    }

    osg::Group *read_leaf() {
        Leaf leaf = {new osg::MatrixTransform, {}, 0, 0};
        size_t look = 0;
        file >> look >> leaf.position.x() >> leaf.position.y() >> leaf.position.z() >> leaf.angle >>
            leaf.rate;
        leaf.node->addChild(looks.at(look));
        place(leaf, 0);
        if (leaf.rate != 0) {
            moving.push_back(leaf);
        }
        return leaf.node;
    }

    osg::Group *read_node() {
        std::string name;
        unsigned children = 0;
        bench_require(bool(file >> name >> children), "read the field");
        osg::Group *node = children == 0 ? read_leaf() : new osg::Group;
        node->setName(name);
        for (unsigned i = 0; i < children; i++) {
            node->addChild(read_node());
        }
        return node;
    }
};

#endif
