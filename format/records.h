/* The compiled scene, record by record. docs/format.md is the specification.
 *
 * A file is a header, a table of sections, and the sections, each an array of one record type.
 * Records are little-endian, have no padding, and refer to one another by index, so a mapped file
 * is used where it lies. */
#ifndef FORMAT_RECORDS_H
#define FORMAT_RECORDS_H

#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "compiled scenes are used in place, which needs a little-endian machine"
#endif

#define FMT_MAGIC "\x89SCENE\r\n"
#define FMT_NONE UINT32_MAX /* an optional index, or tuple, that is absent */

enum {
    FMT_VERSION = 2,      /* the latest; every one from 1 on is read */
    FMT_ALIGNMENT = 8,    /* of every section's offset */
    FMT_MAX_SECTIONS = 64 /* entries in the table */
};

struct fmt_header {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of the whole file, with this field as zero */
    uint32_t file_size;
    uint32_t section_count;
};

enum {
    FMT_SECTION_OPTIONAL = 1, /* a reader that does not know the kind skips it */
    FMT_SECTION_DEFLATED = 2  /* stored as one zlib stream */
};

struct fmt_section {
    uint32_t kind; /* enum fmt_section_kind */
    uint32_t flags;
    uint32_t offset;
    uint32_t stored_size;
    uint32_t size; /* once inflated */
    uint32_t reserved;
};

/* ---- Values ---- */

/* A tuple names a run of numbers, whose length the referring record implies. Without
 * FMT_ANIMATED it is the index of that many constants. With it, the other bits index that many
 * references, each the index of a constant or, with FMT_ANIMATED, of an expression. */
typedef uint32_t fmt_tuple;
#define FMT_ANIMATED UINT32_C(0x80000000)

/* The code shared by `expression_count` expressions that differ only in their operands. Operand k
 * of expression e is operands[first_operand + k * expression_count + e]. Programs tile the code,
 * the operands and the expressions, in order. The operand of a `load` is the number of an
 * expression of an earlier program, so running the programs in order works each value out once. */
struct fmt_program {
    uint32_t first_code;
    uint32_t code_size;
    uint32_t stack_size; /* the most values held at once */
    uint32_t first_operand;
    uint32_t first_expression;
    uint32_t expression_count;
};

/* ---- Transforms ---- */

enum fmt_step_kind {
    FMT_STEP_TRANSLATE, /* x y z */
    FMT_STEP_SCALE,     /* x y z */
    FMT_STEP_ROTATE_Z,  /* degrees */
    FMT_STEP_ROTATE,    /* degrees x y z; the axis need not be a unit vector */
    FMT_STEP_AFFINE,    /* the top three rows of a matrix */
    FMT_STEP_MATRIX,    /* all four rows */
    FMT_STEP_KINDS
};

enum {
    FMT_MAX_TUPLE = 16
};

struct fmt_step {
    uint32_t kind;
    fmt_tuple arguments;
};

enum fmt_transformation_kind {
    FMT_IDENTITY,
    FMT_TRANSLATE, /* x y z */
    FMT_SCALE,     /* x y z */
    FMT_ROTATE,    /* x y z degrees */
    FMT_ROTATE_X,  /* degrees */
    FMT_ROTATE_Y,
    FMT_ROTATE_Z,
    FMT_TRANSFORMATION_KINDS
};

/* A node's own transformation, kept as written so that an editor can show and replace it. */
struct fmt_transformation {
    uint32_t kind;
    uint32_t reserved;
    double arguments[4];
};

/* ---- The graph ---- */

enum fmt_node_kind {
    FMT_GROUP,
    FMT_MESH,   /* parameters: the morph weight, or none */
    FMT_CUBE,   /* one unit across */
    FMT_SPHERE, /* parameters: the radius */
    FMT_LIGHT,  /* parameters: enum fmt_light_parameter */
    FMT_CAMERA, /* parameters: enum fmt_camera_parameter */
    FMT_NODE_KINDS
};

/* A named definition. Children come before their parents, and the root is last. */
struct fmt_node {
    uint32_t kind;
    uint32_t name; /* offset in the strings */
    uint32_t line;
    uint32_t first; /* a group's first instance, a mesh's record, or a light's numbering */
    uint32_t count; /* a group's instances */
    fmt_tuple parameters;
    fmt_tuple color;         /* r g b, or none */
    uint32_t material;       /* or none */
    uint32_t transformation; /* or none */
};

/* A compound is a group that counts as one leaf: lists, picks, level boxes, edits and blending stop
 * at it. Its children, and nothing else's, are parts: meshes and spheres that are no elements. */
enum {
    FMT_NODE_COMPOUND = 1,
    FMT_NODE_PART = 2,
    FMT_NODE_FACING = 4 /* a compound that is drawn and hit with its +z towards the viewer */
};

struct fmt_node_extension {
    uint32_t flags;
    fmt_tuple offset; /* of a light: how far apart the points that cast its shadows are; or none */
};

enum {
    /* The instance only mentions its child: hiding or editing it means hiding or editing the child.
     * So it is with the root, and with the children of a CS4451 group. */
    FMT_INSTANCE_MENTION = 1,
    /* Version 2. While its lod is exactly 0 it is not chosen, and its cameras are passed over. */
    FMT_INSTANCE_CHOICE = 2
};

/* One use of a node. Groups tile the instances in order; one more, the last, places the root. */
struct fmt_instance {
    uint32_t name; /* its step in a path, with any ~2 */
    uint32_t line;
    uint32_t flags;
    uint32_t child;
    uint32_t first_step; /* instances tile the steps in order; the first step acts first */
    uint32_t step_count;
    fmt_tuple color; /* r g b, or none */
    fmt_tuple lod;   /* or none */
};

/* A light's type is (its type parameter + its node's numbering) mod 4, except that type 3 in
 * numbering 3 is a point light, whose offset is 0.15 by default. */
enum fmt_light_type {
    FMT_LIGHT_DIRECTIONAL,
    FMT_LIGHT_POINT,
    FMT_LIGHT_SPOT,
    FMT_LIGHT_AMBIENT,
    FMT_LIGHT_TYPES
};

enum fmt_light_parameter {
    FMT_LIGHT_TYPE,
    FMT_LIGHT_RED,
    FMT_LIGHT_GREEN,
    FMT_LIGHT_BLUE,
    FMT_LIGHT_FALLOFF,
    FMT_LIGHT_DEAD_DISTANCE,
    FMT_LIGHT_ANGULAR_FALLOFF,
    FMT_LIGHT_PARAMETERS
};

enum fmt_camera_parameter {
    FMT_CAMERA_PERSPECTIVE,
    FMT_CAMERA_LEFT,
    FMT_CAMERA_RIGHT,
    FMT_CAMERA_BOTTOM,
    FMT_CAMERA_TOP,
    FMT_CAMERA_NEAR,
    FMT_CAMERA_FAR, /* 0 for none */
    FMT_CAMERA_PARAMETERS
};

enum fmt_material_parameter {
    FMT_MATERIAL_AMBIENT,
    FMT_MATERIAL_DIFFUSE,
    FMT_MATERIAL_SPECULAR,
    FMT_MATERIAL_EXPONENT,
    FMT_MATERIAL_METALNESS,
    FMT_MATERIAL_TRANSPARENCY,
    FMT_MATERIAL_REFRACTION,
    FMT_MATERIAL_PARAMETERS
};

struct fmt_material {
    uint32_t name;
    uint32_t line;
    fmt_tuple color; /* r g b, or none */
    fmt_tuple parameters;
    uint32_t texture; /* or none */
};

enum {
    FMT_MATERIAL_UNLIT = 1,
    FMT_MATERIAL_TINTED = 2,  /* its colour, the vertices' and the texture's multiply */
    FMT_MATERIAL_BLENDED = 4, /* the alpha of the texture and of the vertices multiplies its own */
    FMT_MATERIAL_MASKED = 8,  /* likewise, and then alpha is 0 below the cutoff and otherwise 1 */
    FMT_MATERIAL_NEAREST = 16 /* magnified texels are squares */
};

/* The key that gave a material's specular factor, which decides the colour of what it mirrors. */
enum fmt_spelling {
    FMT_SPELLING_KS,
    FMT_SPELLING_MS,
    FMT_SPELLINGS
};

enum fmt_wrap {
    FMT_WRAP_REPEAT,
    FMT_WRAP_CLAMP,
    FMT_WRAP_MIRROR,
    FMT_WRAPS
};

struct fmt_material_extension {
    uint32_t flags;
    uint16_t wrap[2];      /* along u and v: enum fmt_wrap */
    float alpha;           /* this and the next lie in 0..1 */
    float cutoff;          /* of a masked one */
    fmt_tuple reflectance; /* in a traced picture, in place of the specular factor; or none */
};

/* ---- Geometry and images ---- */

struct fmt_float2 {
    float v[2];
};

struct fmt_float3 {
    float v[3];
};

/* A triangle's entry in the faces: its source face, counted from 0, shifted left by
 * FMT_FACE_SHIFT. Bit i is set when the side from corner i to the next is on that face's outline.
 */
enum {
    FMT_FACE_SHIFT = 3
};

/* Meshes tile the indices, the faces and the BVH, in order. */
struct fmt_mesh {
    double origin[3]; /* added to every position, so that floats stay precise far from zero */
    float min[3];     /* the box of the positions, without the origin or any morph */
    float max[3];
    float radius; /* from the middle of that box to the farthest position */
    uint32_t vertex_count;
    /* Where each attribute starts in the vectors; all but the positions may be none. */
    uint32_t positions;
    uint32_t normals; /* a zero normal asks for flat shading */
    uint32_t colors;
    uint32_t morph_positions;
    uint32_t morph_normals;
    uint32_t uvs;         /* in the uvs, or none; v runs from the image's bottom to its top */
    uint32_t first_index; /* three for each triangle, then two for each line, then the points */
    uint32_t triangle_count;
    uint32_t line_count;
    uint32_t point_count;
    uint32_t first_face;
    uint32_t first_bound;
    uint32_t bound_count; /* 0 when the mesh is too small to need a BVH */
    uint32_t reserved;
};

/* A mesh deforms if it has any of the three tuples, each of which holds three numbers for every
 * vertex and replaces that attribute. The attributes that it stores, its box and its BVH are then
 * those of one frame. Its tuples are animated, and lie in the references after all earlier ones. */
struct fmt_mesh_extension {
    fmt_tuple positions; /* with the origin added; never with a morph */
    fmt_tuple normals;   /* only with stored normals */
    fmt_tuple colors;    /* only with stored colours */
    /* In the welds, or none. With these, each frame's normals are summed from the triangles, by
     * area. Each vertex adds to, and takes, the normal of the vertex that its weld names, which is
     * no later than itself and is its own weld. Only with a tuple of positions, stored normals, and
     * no tuple of normals. */
    uint32_t welds;
    uint32_t alphas; /* in the alphas, or none */
};

/* A coarser mesh that may be drawn in place of one, where the difference would not show. It has the
 * same attributes, and fewer triangles, lines and points in all. Neither morphs. */
struct fmt_approximation {
    uint32_t mesh;  /* an earlier one, or none */
    float error[3]; /* the most that it strays along each axis, over the box's longest side */
};

/* A box in a mesh's BVH, which lies in depth-first order. A leaf holds `count`
 * triangles from `first`, and leaves tile the triangles in order. An inner box has a count of 0;
 * its children follow it, and `first` is the box to skip to. Indices are the mesh's own. In a
 * morphing mesh a box holds both forms. */
struct fmt_bound {
    float min[3];
    float max[3];
    uint32_t first;
    uint32_t count;
};

struct fmt_texel {
    uint8_t rgba[4];
};

struct fmt_texture {
    uint32_t width;
    uint32_t height;
    uint32_t first_texel; /* rows run from top to bottom; textures tile the texels in order */
    struct fmt_texel mean;
};

/* ---- The scene ---- */

enum {
    FMT_SCENE_FLAT = 1,   /* orthographic, unlit, painted in tree order */
    FMT_SCENE_LOOKAT = 2, /* the size and the camera below are set */
    FMT_SCENE_PANEL = 4   /* the element window opens by default */
};

struct fmt_scene {
    uint32_t flags;
    uint32_t title;
    uint32_t source;     /* the source file's name, without its folder */
    uint32_t solid_line; /* the line that made the scene 3D, or 0 */
    uint32_t width;
    uint32_t height;
    double eye[3];
    double target[3];
    double fovy; /* degrees */
    double near;
    double far;
};

enum {
    FMT_SETTINGS_FRAMES = 1, /* the first and last frames are set */
    FMT_SETTINGS_SIZE = 2,   /* the width and height are set */
    FMT_SETTINGS_BOXES = 4   /* level boxes are on; otherwise they are off */
};

enum {
    FMT_MAX_SAMPLES = 64
};

/* What a player uses where its user has not chosen. */
struct fmt_settings {
    uint32_t flags;
    int32_t first_frame;
    int32_t last_frame; /* not before the first */
    uint32_t width;
    uint32_t height;
    uint32_t samples;     /* 1 to FMT_MAX_SAMPLES */
    double background[3]; /* each in 0..1 */
    double extent;        /* above 0: a flat view runs from -extent to extent on its shorter side */
};

/* X(NAME, field, record type, flags). Kinds are numbered in the order of this table: add at the end
 * only. An absent section is empty.
 *
 * FMT_SECTION_DEFLATED marks what -z may deflate. FMT_SECTION_OPTIONAL marks what only adds speed
 * or detail: without it a scene means the same, so the verifier and every user must do without it.
 *
 * The opacities are one tuple of 1, or none, for each instance, and the settings are one record.
 * The sources are the names of the scene's files, the main one first, from that one's folder; the
 * next two sections hold an index in them for each node and each expression. Extensions go one to a
 * node, a material or a mesh, and approximations one to a mesh. The spellings are one to a
 * material: enum fmt_spelling. Any may be empty. */
#define FMT_SECTIONS(X)                                                                      \
    X(SCENE, scene, struct fmt_scene, 0)                                                     \
    X(STRINGS, strings, char, FMT_SECTION_DEFLATED)                                          \
    X(NODES, nodes, struct fmt_node, FMT_SECTION_DEFLATED)                                   \
    X(INSTANCES, instances, struct fmt_instance, FMT_SECTION_DEFLATED)                       \
    X(STEPS, steps, struct fmt_step, FMT_SECTION_DEFLATED)                                   \
    X(TRANSFORMATIONS, transformations, struct fmt_transformation, FMT_SECTION_DEFLATED)     \
    X(MATERIALS, materials, struct fmt_material, 0)                                          \
    X(CONSTANTS, constants, double, FMT_SECTION_DEFLATED)                                    \
    X(REFERENCES, references, uint32_t, FMT_SECTION_DEFLATED)                                \
    X(PROGRAMS, programs, struct fmt_program, 0)                                             \
    X(CODE, code, uint8_t, 0)                                                                \
    X(OPERANDS, operands, double, FMT_SECTION_DEFLATED)                                      \
    X(EXPRESSIONS, expressions, uint32_t, FMT_SECTION_DEFLATED) /* each one's source line */ \
    X(MESHES, meshes, struct fmt_mesh, 0)                                                    \
    X(VECTORS, vectors, struct fmt_float3, FMT_SECTION_DEFLATED)                             \
    X(UVS, uvs, struct fmt_float2, FMT_SECTION_DEFLATED)                                     \
    X(INDICES, indices, uint32_t, FMT_SECTION_DEFLATED)                                      \
    X(FACES, faces, uint32_t, FMT_SECTION_DEFLATED)                                          \
    X(BOUNDS, bounds, struct fmt_bound, FMT_SECTION_DEFLATED | FMT_SECTION_OPTIONAL)         \
    X(TEXTURES, textures, struct fmt_texture, 0)                                             \
    X(TEXELS, texels, struct fmt_texel, FMT_SECTION_DEFLATED)                                \
    X(OPACITIES, opacities, fmt_tuple, FMT_SECTION_DEFLATED)                                 \
    X(SETTINGS, settings, struct fmt_settings, 0)                                            \
    X(SOURCES, sources, uint32_t, FMT_SECTION_OPTIONAL)                                      \
    X(NODE_SOURCES, node_sources, uint32_t, FMT_SECTION_DEFLATED | FMT_SECTION_OPTIONAL)     \
    X(EXPRESSION_SOURCES, expression_sources, uint32_t,                                      \
      FMT_SECTION_DEFLATED | FMT_SECTION_OPTIONAL)                                           \
    X(APPROXIMATIONS, approximations, struct fmt_approximation, FMT_SECTION_OPTIONAL)        \
    X(NODE_EXTENSIONS, node_extensions, struct fmt_node_extension, FMT_SECTION_DEFLATED)     \
    X(MATERIAL_EXTENSIONS, material_extensions, struct fmt_material_extension, 0)            \
    X(MESH_EXTENSIONS, mesh_extensions, struct fmt_mesh_extension, 0)                        \
    X(WELDS, welds, uint32_t, FMT_SECTION_DEFLATED)                                          \
    X(ALPHAS, alphas, float, FMT_SECTION_DEFLATED)                                           \
    X(SPELLINGS, spellings, uint8_t, FMT_SECTION_OPTIONAL)

enum fmt_section_kind {
#define X(name, field, type, bulk) FMT_##name##_SECTION,
    FMT_SECTIONS(X)
#undef X
    FMT_SECTION_KINDS
};

/* Readers of version 2 refuse any later kind that is not optional. */
#define X(name, field, type, flags)                                                              \
    _Static_assert(FMT_##name##_SECTION <= FMT_ALPHAS_SECTION || ((flags)&FMT_SECTION_OPTIONAL), \
                   "a new section that is not optional needs a new version");
FMT_SECTIONS(X)
#undef X
_Static_assert((int)FMT_SECTION_KINDS <= (int)FMT_MAX_SECTIONS, "every kind must fit in one table");

_Static_assert(sizeof(struct fmt_header) == 24 && sizeof(struct fmt_section) == 24 &&
                   sizeof(struct fmt_program) == 24 && sizeof(struct fmt_step) == 8 &&
                   sizeof(struct fmt_transformation) == 40 && sizeof(struct fmt_node) == 36 &&
                   sizeof(struct fmt_instance) == 32 && sizeof(struct fmt_material) == 20 &&
                   sizeof(struct fmt_mesh) == 112 && sizeof(struct fmt_bound) == 32 &&
                   sizeof(struct fmt_texture) == 16 && sizeof(struct fmt_scene) == 96 &&
                   sizeof(struct fmt_settings) == 56 && sizeof(struct fmt_approximation) == 16 &&
                   sizeof(struct fmt_node_extension) == 8 &&
                   sizeof(struct fmt_material_extension) == 20 &&
                   sizeof(struct fmt_mesh_extension) == 20,
               "record sizes are part of the format");

#endif
