/* Every limit of the toolchain. docs/limits.md explains them to users. */
#ifndef FORMAT_LIMITS_H
#define FORMAT_LIMITS_H

enum {
    /* Held by the compiler. */
    LIMIT_SOURCE_BYTES = 1 << 30,      /* one scene, model or image file */
    LIMIT_NAME_BYTES = 1024,           /* one name */
    LIMIT_EXPRESSION_NESTING = 256,    /* open brackets, signs and powers */
    LIMIT_EXPRESSION_LENGTH = 100000,  /* numbers, names, brackets and operators */
    LIMIT_LIST_NESTING = 256,          /* open brackets outside expressions */
    LIMIT_VALUE_NESTING = 1000,        /* names, brackets and signs open while one value is found */
    LIMIT_PARAMETERS = 256,            /* of a group or a function */
    LIMIT_IMPORT_DEPTH = 100,          /* files that import one another, counting the scene */
    LIMIT_DEFAULT_INSTANCES = 2000000, /* rounds and instances that expansion makes */
    LIMIT_STEPS_PER_INSTANCE = 40,  /* numbers, names and operators evaluated, for each of those */
    LIMIT_BYTES_PER_INSTANCE = 256, /* of the graph, for each of those */
    LIMIT_CHECKED_FRAMES = 10000,   /* of a scene's own range that --check tries */
    LIMIT_SHAPE_POINTS = 100000,    /* of a Polygon or a Line, and sides of a Circle */
    LIMIT_TEXT_DECIMALS = 12,       /* of a value in a Text */
    LIMIT_TEXT_DIGITS = 15,         /* of one that depends on t, with its decimals */
    LIMIT_MODEL_PARTS = 1000000,    /* primitives that the nodes of a glTF model use */
    LIMIT_FACE_CORNERS = 100000,    /* corners of one face */

    /* The tessellator sweeps a line across a concave face, and at each corner looks through all the
     * sides that the line meets. These keep that to a few seconds. */
    LIMIT_FACE_SWEEP = 50000000,  /* those sides, summed over the corners */
    LIMIT_FACE_CROSSINGS = 10000, /* places where a face crosses itself */
    LIMIT_MORPH_CORNERS = 128, /* of a face whose every cut is tried, to suit a morph's two forms */

    /* Held by the compiler, and again by the verifier. */
    LIMIT_FILE_BYTES = 2000000000, /* a compiled scene, with its sections inflated */
    LIMIT_DEPTH = 10000,           /* steps in a path, counting the root's name */
    LIMIT_MESH_ITEMS = 50000000,   /* vertices, or triangles, of one mesh */
    LIMIT_TEXTURE_SIDE = 16384,    /* texels */
    LIMIT_PICTURE_SIDE = 32768,    /* pixels; an OpenGL driver may allow fewer */
    LIMIT_STACK = 2048,            /* values that one program holds at once */

    /* Held by the player. */
    LIMIT_SVG_NUMBERS = 128000000, /* sampled from what moves */
    LIMIT_SVG_DEFINITIONS = 4000000,
    LIMIT_WINDOW_SIDE = 8192, /* pixels; a larger window opens smaller, in the same shape */
    LIMIT_BOUNCES = 100,      /* of a traced ray */
    LIMIT_THREADS = 1024,     /* that trace a picture */

    /* Held by an export to glTF. */
    LIMIT_GLB_NODES = 1000000,           /* of the expanded tree, with the parts of compounds */
    LIMIT_GLB_FRAMES = 108000,           /* an hour, within which floats tell its keys apart */
    LIMIT_GLB_BYTES = 1000000000,        /* of the file */
    LIMIT_GLB_TARGETS = 128,             /* morph targets of a mesh that deforms */
    LIMIT_GLB_TARGET_VERTICES = 4000000, /* those targets, times its vertices */

    LIMIT_PAGE_SCENE_BYTES = 200000000, /* in a web page, where it must fit in one string */

    /* Held for each frame, pick or list. */
    LIMIT_LIGHTS = 64,             /* lights that shine, counting each copy */
    LIMIT_FIT_FRAMES = 10000,      /* frames that a fit looks at, spread over its range */
    LIMIT_DEFAULT_NODES = 20000000 /* nodes visited, unless --max-nodes says otherwise */
};

/* Meshes are stored as floats, which must also hold the distance between two vertices. */
#define LIMIT_COORDINATE 1e37

#endif
