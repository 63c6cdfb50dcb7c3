#include "compiler/lsp/glossary.h"

#include <string.h>

/* `forms` are what follows the word, with '|' between them. A summary is shown as Markdown or as
 * plain text, so it holds no markup. */
struct keyword_entry {
    enum syntax_kind kind;
    const char *forms;
    const char *summary;
};

#define CAMERA(parameter) (SYNTAX_CAMERA_KEY + FMT_CAMERA_##parameter)
#define MATERIAL(parameter) (SYNTAX_MATERIAL_KEY + FMT_MATERIAL_##parameter)
#define TRANSFORMATION(kind) (SYNTAX_TRANSFORMATION + FMT_##kind)

/* A definition's name is added where it takes one. */
static const struct keyword_entry scd_entries[] = {
    {SYNTAX_GROUP, "item...", "A group of instances, with any params, Let, For and If."},
    {SYNTAX_INSTANCE, "id child clause...|child clause...",
     "One use of a group, shape, light or camera. Its transforms act in the order written."},
    {SYNTAX_RENDER, "name", "The root of the scene: a group or a shape."},
    {SYNTAX_LET, "name value|(name a b) value",
     "A named number, which may depend on t, or a function. Its whole list sees it."},
    {SYNTAX_FOR, "k first last item...|k first last step item...",
     "The items for each whole k from first to last, both included."},
    {SYNTAX_IF, "condition item...",
     "The items if the condition is not 0, or else those of its Else. It may depend on t."},
    {SYNTAX_ELSE, "item...", "The items for when the If's condition is 0."},
    {SYNTAX_PARAMETERS, "(name default)...", "The numbers that this group takes."},
    {SYNTAX_ARGUMENTS, "(name value)...", "Values for the child's parameters."},
    {SYNTAX_IMPORT, "name \"file\"",
     "Reads another scene. The name is then its root, and name.arm is its arm."},
    {SYNTAX_LIBRARY, "", "This file is for importing, and needs no Render."},
    {SYNTAX_SCENE, "key...", "The scene's own settings. A flag on the command line wins."},

    {SYNTAX_TRANSLATE, "x y|x y z", "Translates."},
    {SYNTAX_SCALE, "factor|x y|x y z",
     "Scales. One number scales every axis, and a negative one mirrors."},
    {SYNTAX_ROTATE, "degrees|degrees x y z",
     "Rotates anticlockwise about an axis, which is +z when left out."},
    {SYNTAX_XFORM, "xx xy xw yx yy yw wx wy ww|xx xy xz xw yx yy yz yw zx zy zz zw wx wy wz ww",
     "Any matrix, row by row, acting on column vectors."},
    {SYNTAX_LOOKAT, "ex ey ez tx ty tz|ex ey ez tx ty tz ux uy uz",
     "Puts the origin at e, with -z towards t and +y towards u, which is 0 1 0 by default."},
    {SYNTAX_COLOR, "r g b|\"#rrggbb\"", "A colour, in 0..1. The one nearest the leaf wins."},
    {SYNTAX_HSV, "hue saturation value", "A colour by hue, which goes round once from 0 to 1."},
    {SYNTAX_TIME, "frame", "Within the child, t has this value."},
    {SYNTAX_OPACITY, "alpha", "From 0 to 1, and multiplied down the path."},
    {SYNTAX_LOD, "level", "3 fills, 2 outlines each face, 1 draws a box, and 0 draws nothing."},

    {SYNTAX_FRAMES, "first last", "The frames that are exported, and that the window loops over."},
    {SYNTAX_SIZE, "width height", "The picture's size, in pixels."},
    {SYNTAX_BACKGROUND, "r g b|\"#rrggbb\"", "The colour behind the scene; black by default."},
    {SYNTAX_TITLE, "\"words\"", "The window's title; by default the root's name."},
    {SYNTAX_VIEW, "kind", "flat or 3d; guessed by default."},
    {SYNTAX_EXTENT, "half", "A flat view reaches this far each way along its shorter side; 20."},
    {SYNTAX_BOXES, "shown", "1 draws the level boxes."},
    {SYNTAX_SAMPLES, "count", "Samples in each pixel, for antialiasing; 4 by default."},

    {SYNTAX_INCLUDE, "\"file\" key...", "A model: OBJ, STL, PLY or glTF."},
    {SYNTAX_USE_MATERIAL, "name", "The Material of this shape."},
    {SYNTAX_MORPH, "\"file\" weight",
     "Blends the vertices towards those of another file, which they reach at weight 1."},
    {SYNTAX_FIT, "size", "Centres the model, and scales its longest side to this."},
    {SYNTAX_MATERIALS, "", "Uses an OBJ's MTL files, vertex colours and smoothing groups."},
    {SYNTAX_SPHERE, "key...", "A sphere round the origin."},
    {SYNTAX_RADIUS, "r", "1 by default."},
    {SYNTAX_RECT, "key...", "A centred rectangle in z = 0."},
    {SYNTAX_PLANE_SIZE, "width height|width", "2 wide by default."},
    {SYNTAX_ROUND, "radius", "Rounds the corners."},
    {SYNTAX_EXTRUDE, "depth", "Makes a solid of this depth, centred on z = 0."},
    {SYNTAX_CIRCLE, "key...", "A disc, ring, slice or regular polygon in z = 0."},
    {SYNTAX_CIRCLE_RADIUS, "r", "1 by default."},
    {SYNTAX_INNER, "radius", "Makes a ring, with a hole of this radius."},
    {SYNTAX_ARC, "from to", "The slice between two angles, in degrees anticlockwise from +x."},
    {SYNTAX_SIDES, "count", "Makes a regular polygon, with a corner at +x."},
    {SYNTAX_SCD_POLYGON, "(p x y)...", "A polygon in z = 0, filled by the odd-even rule."},
    {SYNTAX_LINE, "(p x y)...", "A stroke through points or, if any has a z, a tube."},
    {SYNTAX_POINT, "x y|x y z", "A point, which For, If and Let may generate."},
    {SYNTAX_WIDTH, "w", "0.2 by default."},
    {SYNTAX_CLOSED, "", "Joins the last point to the first."},
    {SYNTAX_ARROW, "", "Puts a head at the last point."},
    {SYNTAX_TEXT, "\"words\" key...",
     "Lettering in z = 0. In the words, {k} is a value, and {t:2} is one with two decimals."},
    {SYNTAX_TEXT_SIZE, "em", "2 by default."},
    {SYNTAX_ALIGN, "side", "left, center or right: the part of each line that lies at x = 0."},
    {SYNTAX_FONT, "\"file\"", "A font of outlines; DejaVu Sans by default."},
    {SYNTAX_FACING, "", "Turns the text to the viewer."},
    {SYNTAX_IMAGE, "\"file\" key...", "A PNG, JPEG or BMP picture, centred and unlit."},
    {SYNTAX_BOX, "key...", "A centred box."},
    {SYNTAX_BOX_SIZE, "x y z|side", "2 each way by default."},
    {SYNTAX_CYLINDER, "key...", "A closed cylinder or cone along y."},
    {SYNTAX_RADII, "r|bottom top", "1 by default. A radius of 0 makes a cone."},
    {SYNTAX_HEIGHT, "h", "Along y, centred; 2 by default."},
    {SYNTAX_BOTTOM, "x y z", "The centre of one end, in place of a height."},
    {SYNTAX_TOP, "x y z", "The centre of the other end, in place of a height."},
    {SYNTAX_TORUS, "key...", "A ring round the y axis."},
    {SYNTAX_PATCH, "(u first last cells) (v first last cells) (p x y z)",
     "A smooth surface, whose points and colours are in terms of u and v."},
    {SYNTAX_U, "first last cells", "The range of u, and the number of cells along it."},
    {SYNTAX_V, "first last cells", "The range of v, and the number of cells along it."},
    {SYNTAX_VERTEX, "x y z", "The surface's point at u and v."},

    {SYNTAX_MATERIAL, "key...", "How a surface takes light. Materials have names of their own."},
    {SYNTAX_TEXTURE, "\"file\"", "A PNG, JPEG or BMP image, which replaces the colour."},
    {MATERIAL(AMBIENT), "factor", "How much ambient light it shows."},
    {MATERIAL(DIFFUSE), "factor", "How much light it scatters."},
    {MATERIAL(SPECULAR), "factor", "The strength of its highlights and, when traced, mirroring."},
    {MATERIAL(EXPONENT), "exponent", "The higher, the smaller its highlights."},
    {MATERIAL(METALNESS), "metalness", "Highlights are white at 0, and its own colour at 1."},
    {MATERIAL(TRANSPARENCY), "factor", "How much of what lies behind it shows."},
    {MATERIAL(REFRACTION), "index", "The refractive index, which bends traced rays."},
    {SYNTAX_REFLECTANCE, "factor", "How much it mirrors when traced, in place of ks."},

    {SYNTAX_LIGHT, "key...", "A light at its own origin, along -z. It shines where it is placed."},
    {SYNTAX_TYPE, "kind", "ambient, which is the default, directional, point or spot."},
    {SYNTAX_FALLOFF, "power", "The light fades with this power of distance; 0 by default."},
    {SYNTAX_DEAD_DISTANCE, "distance", "Added to the distance before it fades; 0.1 by default."},
    {SYNTAX_ANGULAR_FALLOFF, "power", "A spot fades with this power of the cosine off its axis."},
    {SYNTAX_OFFSET, "distance", "Softens traced shadows, as from points this far apart."},

    {SYNTAX_CAMERA, "key...", "A camera at its own origin, looking along -z with +y up."},
    {SYNTAX_FIELD_OF_VIEW, "degrees", "The vertical angle, in place of l, r, b and t."},
    {CAMERA(PERSPECTIVE), "on", "1 by default; 0 is orthographic."},
    {CAMERA(LEFT), "x", "The left of the view, on the near plane; -0.33 by default."},
    {CAMERA(RIGHT), "x", "The right of the view, on the near plane; 0.33 by default."},
    {CAMERA(BOTTOM), "y", "The bottom of the view, on the near plane; -0.33 by default."},
    {CAMERA(TOP), "y", "The top of the view, on the near plane; 0.33 by default."},
    {CAMERA(NEAR), "distance", "Of the near plane; 1 by default."},
    {CAMERA(FAR), "distance", "Of the far plane; there is none by default."},
    {0}};

static const struct keyword_entry torus_entries[] = {
    {SYNTAX_RADII, "ring tube|ring", "1 and 0.25 by default."}, {0}};

static const struct keyword_entry cs4451_entries[] = {
    {SYNTAX_GROUP, "name\ntransformation\nchild...", "Its children, under one transformation."},
    {SYNTAX_CUBE, "name r g b", "A cube one unit across, centred on the origin."},
    {SYNTAX_SPHERE, "name r g b", "A sphere one unit across, centred on the origin."},
    {SYNTAX_POLYGON, "name r g b\ncount\nx y z\n...", "One face, with a line for each corner."},
    {SYNTAX_MESH, "name\ncount\nx y z\n...\ncount\nr g b n index...\n...",
     "Vertices, and then faces, each with a colour and n indices counted from 0."},
    {SYNTAX_AMBIENT_LIGHT, "name\nr g b", "Light that reaches every surface alike."},
    {SYNTAX_POINT_LIGHT, "name\nr g b", "A light at its own origin, which does not fade."},
    {SYNTAX_WINDOW,
     "title\nsize width height\nlookat ex ey ez tx ty tz\nperspective fovy near far\nroot",
     "The picture, the camera and the root. A file has exactly one."},
    {TRANSFORMATION(IDENTITY), "", "Leaves the children as they are."},
    {TRANSFORMATION(TRANSLATE), "x y z", "Moves the children."},
    {TRANSFORMATION(SCALE), "x y z", "Scales the children along each axis."},
    {TRANSFORMATION(ROTATE), "x y z degrees", "Turns the children about an axis."},
    {TRANSFORMATION(ROTATE_X), "degrees", "Turns the children about the x axis."},
    {TRANSFORMATION(ROTATE_Y), "degrees", "Turns the children about the y axis."},
    {TRANSFORMATION(ROTATE_Z), "degrees", "Turns the children about the z axis."},
    {SYNTAX_SIZE, "width height", "The window's size, in pixels."},
    {SYNTAX_EYE_AND_TARGET, "ex ey ez tx ty tz", "The eye, and then its target. +y is up."},
    {SYNTAX_PERSPECTIVE, "fovy near far",
     "The vertical field of view in degrees, and the distances between which things show."},
    {0}};

static const struct {
    const char *names; /* each with a space on either side */
    const char *forms;
    const char *summary;
} builtin_entries[] = {
    {" t ", "", "The frame number, from 0, at 30 a second."},
    {" pi ", "", "Half a turn, in radians."},
    {" tau ", "", "A whole turn, in radians."},
    {" dgr ", "", "One degree, in radians, as in sin(90dgr)."},
    {" sin ", "(angle)", "The sine of an angle in radians."},
    {" cos ", "(angle)", "The cosine of an angle in radians."},
    {" tan tg ", "(angle)", "The tangent of an angle in radians."},
    {" asin arcsin ", "(x)", "The angle, in radians, whose sine is x."},
    {" acos arccos ", "(x)", "The angle, in radians, whose cosine is x."},
    {" atan arctan atg arctg ", "(x)|(y, x)", "The angle, in radians, of a slope or of a point."},
    {" atan2 ", "(y, x)", "The angle of a point, in radians."},
    {" exp ", "(x)", "e to the power x."},
    {" ln log ", "(x)", "The natural logarithm."},
    {" sqrt ", "(x)", "The square root."},
    {" pow ", "(base, exponent)", "A power."},
    {" hypot ", "(x, y)", "The distance of a point from the origin."},
    {" abs ", "(x)", "x without its sign."},
    {" sign ", "(x)", "-1, 0 or 1."},
    {" floor ", "(x)", "Rounds down."},
    {" ceil ", "(x)", "Rounds up."},
    {" round ", "(x)", "The nearest whole number; halves go away from zero."},
    {" fract ", "(x)", "x - floor(x)."},
    {" mod ", "(a, b)", "a - b floor(a/b), which has the sign of b."},
    {" min ", "(a, b)", "The lesser."},
    {" max ", "(a, b)", "The greater."},
    {" clamp ", "(x, low, high)", "x, held between low and high."},
    {" mix ", "(a, b, weight)", "a at weight 0, and b at weight 1."},
    {" step ", "(edge, x)", "0 while x is below the edge, and then 1."},
    {" smoothstep ", "(from, to, x)", "Eases from 0 to 1 as x goes between from and to."},
    {" if ", "(condition, then, else)", "Only the chosen side need be finite."},
    {" keys ", "(x, x0, v0, x1, v1, ...)", "Straight lines through the keys, whose x's rise."},
    {" ease ", "(x, x0, v0, x1, v1, ...)", "Eases from each key to the next. The x's rise."},
    {" spline ", "(x, x0, v0, x1, v1, ...)", "A smooth curve through the keys, whose x's rise."},
    {" rand ", "(a)|(a, b)|(a, b, c)", "A hash of the arguments, even from 0 up to 1."},
    {" noise ", "(x)|(x, y)|(x, y, z)", "Smooth, within -1..1, with features about a unit across."},
};

/* Each form is `head`, the gap and its own text unless that is empty, and `tail`. */
static struct topic compose(struct heap *heap, const char *head, const char *gap, const char *tail,
                            const char *forms, const char *summary) {
    struct topic topic = {.summary = summary};
    do {
        int size = (int)strcspn(forms, "|");
        topic.forms[topic.form_count++] =
            heap_format(heap, "%s%s%.*s%s", head, size == 0 ? "" : gap, size, forms, tail);
        forms += size;
    } while (*forms++ == '|');
    return topic;
}

static const struct keyword_entry *find_entry(const struct keyword_entry *entry,
                                              enum syntax_kind kind) {
    while (entry->kind != SYNTAX_NONE && entry->kind != kind) {
        entry++;
    }
    return entry->kind == SYNTAX_NONE ? NULL : entry;
}

struct topic glossary_scd(struct heap *heap, const struct scd_keyword *keyword, unsigned place) {
    const struct keyword_entry *entry = find_entry(
        keyword->kind == SYNTAX_RADII && (place & SCD_TORUS) != 0 ? torus_entries : scd_entries,
        keyword->kind);
    bool takes_name = syntax_is_definition(keyword->kind) && keyword->places == SCD_FILE;
    const char *head = heap_format(heap, "(%s%s", keyword->word, takes_name ? " name" : "");
    return entry == NULL ? (struct topic){0}
                         : compose(heap, head, " ", ")", entry->forms, entry->summary);
}

struct topic glossary_cs4451(struct heap *heap, const struct cs4451_keyword *keyword) {
    const struct keyword_entry *entry = find_entry(cs4451_entries, keyword->kind);
    return entry == NULL ? (struct topic){0}
                         : compose(heap, keyword->word, " ", "", entry->forms, entry->summary);
}

struct topic glossary_builtin(struct heap *heap, const char *name) {
    const char *word = heap_format(heap, " %s ", name);
    for (size_t i = 0; i < COUNT_OF(builtin_entries); i++) {
        if (strstr(builtin_entries[i].names, word) != NULL) {
            return compose(heap, name, "", "", builtin_entries[i].forms,
                           builtin_entries[i].summary);
        }
    }
    return (struct topic){0};
}

const char *const *glossary_choices(enum syntax_kind clause) {
    static const char *const types[] = {"point", "directional", "spot", "ambient", NULL};
    static const char *const views[] = {"flat", "3d", NULL};
    static const char *const sides[] = {"left", "center", "right", NULL};
    return clause == SYNTAX_TYPE ? types : clause == SYNTAX_VIEW ? views : sides;
}

const char *topic_forms(struct heap *heap, const struct topic *topic) {
    const char *text = "";
    for (size_t i = 0; i < topic->form_count; i++) {
        text = heap_format(heap, "%s%s%s", text, i == 0 ? "" : "\n", topic->forms[i]);
    }
    return text;
}

form_parameters form_find_parameters(struct heap *heap, const char *form) {
    form_parameters parameters = {0};
    uint32_t at = 1 + (uint32_t)strcspn(form + 1, " ()\n");
    for (at += form[at] == '(';;) {
        uint32_t start = at + (uint32_t)strspn(form + at, " ,");
        at = start + (uint32_t)strcspn(form + start, " ,()\n");
        if (at == start || form[at - 1] == '.') {
            return parameters;
        }
        HEAP_PUSH(heap, &parameters, (struct byte_range){start, at});
    }
}
