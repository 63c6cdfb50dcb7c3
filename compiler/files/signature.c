#include "compiler/files/signature.h"

#include "format/records.h"

#include <string.h>

#define CONVERT "Include reads OBJ, STL, PLY and glTF 2; export the model as one of those"
#define DAMAGED "it starts as one does, but does not go on so"
#define IMPORT "Include reads models; another scene is used with (Import name \"file\")"
#define WRAP "an image goes on a shape with (Material name (texture \"file\"))"
#define UNPACK "unpack it, and include the model inside"

enum {
    BINARY_SAMPLE = 4096 /* bytes */
};

struct opening {
    const char *text;
    struct signature signature;
};

/* The very first bytes. */
static const struct opening magic_numbers[] = {
    {FMT_MAGIC, {"a compiled scene", "use its source, with (Import name \"file\")"}},
    {"Kaydara FBX", {"an FBX model", CONVERT}},
    {"; FBX", {"an FBX model", CONVERT}},
    {"BLENDER", {"a Blender file", CONVERT}},
    {"#VRML", {"a VRML model", CONVERT}},
    {"PXR-USDC", {"a USD model", CONVERT}},
    {"#usda", {"a USD model", CONVERT}},
    {"ISO-10303-21", {"a STEP or IFC model", CONVERT}},
    {"3D Geometry File", {"a Rhino model", CONVERT}},
    {"xof 0", {"a DirectX model", CONVERT}},
    {"AC3D", {"an AC3D model", CONVERT}},
    {"*3DSMAX", {"an ASE model", CONVERT}},
    {"LASF", {"a LAS point cloud", CONVERT}},
    {"# .PCD", {"a PCD point cloud", CONVERT}},
    {"\x89PNG", {"a PNG image", WRAP}},
    {"\xFF\xD8\xFF", {"a JPEG image", WRAP}},
    {"GIF8", {"a GIF image", WRAP}},
    {"PK\x03\x04", {"a ZIP archive", UNPACK}},
    {"\x1F\x8B", {"a gzip archive", UNPACK}},
    {"version https://git-lfs", {"a Git LFS pointer", "fetch the real file with git lfs pull"}},
};

/* The first word, after any blanks and comments, or else the first character. */
static const struct opening first_words[] = {
    {"solid", {"an STL model with no facets", DAMAGED}},
    {"ply", {"a PLY model with no header", DAMAGED}},
    {"off", {"an OFF model", CONVERT}},
    {"coff", {"an OFF model", CONVERT}},
    {"newmtl", {"an MTL material library", "include the OBJ file that goes with it"}},
    {"(", {"an SCD scene", IMPORT}},
    {"{", {"JSON that is not glTF", CONVERT}},
    {"<", {"XML or HTML, as a COLLADA model or a web page is", CONVERT}},
};

/* These are too short to count in a file that is text. */
static const struct opening binary_openings[] = {
    {"BM", {"a BMP image", WRAP}},
    {"MM", {"a 3DS model or a TIFF image", CONVERT}},
    {"FORM", {"a LightWave model", CONVERT}},
    {"IDP", {"a Quake model", CONVERT}},
    {"", {"binary data of an unknown kind", CONVERT}},
};

static const char *const cs4451_elements[] = {"group", "cube",         "sphere",     "polygon",
                                              "mesh",  "ambientlight", "pointlight", "window"};

static struct signature signature_of_text(const struct source *file) {
    uint32_t start = source_skip_blanks(file, 0);
    struct span word = {file, start, start + (uint32_t)strcspn(file->text + start, " \t\r\n")};
    for (size_t i = 0; start < file->size && i < COUNT_OF(first_words); i++) {
        const char *text = first_words[i].text;
        if (span_spells(text[1] == '\0' ? span_prefix(word, 1) : word, text)) {
            return first_words[i].signature;
        }
    }
    for (size_t i = 0; i < COUNT_OF(cs4451_elements); i++) {
        if (span_spells(word, cs4451_elements[i])) {
            return (struct signature){"a CS4451 scene", IMPORT};
        }
    }
    bool is_dxf = (span_spells(word, "0") || span_spells(word, "999")) &&
                  strstr(file->text, "SECTION") != NULL;
    return is_dxf ? (struct signature){"a DXF drawing", CONVERT} : (struct signature){0};
}

static const struct opening *find_opening(const struct source *file, const struct opening *openings,
                                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strncmp(file->text, openings[i].text, strlen(openings[i].text)) == 0) {
            return &openings[i];
        }
    }
    return NULL;
}

/* Text may hold a stray NUL, but not other control characters as well. */
static bool is_binary(const struct source *file) {
    size_t size = file->size < BINARY_SAMPLE ? file->size : BINARY_SAMPLE;
    bool has_controls = false;
    for (size_t i = 0; i < size; i++) {
        has_controls |= file->text[i] > '\0' && file->text[i] < '\t';
    }
    return has_controls && memchr(file->text, '\0', size) != NULL;
}

struct signature signature_of(const struct source *file) {
    const struct opening *opening = find_opening(file, magic_numbers, COUNT_OF(magic_numbers));
    if (opening == NULL && is_binary(file)) {
        opening = find_opening(file, binary_openings, COUNT_OF(binary_openings));
    }
    return opening != NULL ? opening->signature : signature_of_text(file);
}

bool signature_is_magic(const struct source *file) {
    return find_opening(file, magic_numbers, COUNT_OF(magic_numbers)) != NULL;
}
