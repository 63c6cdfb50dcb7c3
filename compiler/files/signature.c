#include "compiler/files/signature.h"

#include "format/records.h"

#include <string.h>

#define CONVERT "Include reads OBJ, STL, PLY and glTF 2; export the model as one of those"
#define DAMAGED "it starts as one does, but does not go on so"
#define IMPORT "Include reads models; another scene is used with (Import name \"file\")"
#define WRAP "an image goes on a shape with (Material name (texture \"file\"))"
#define UNPACK "unpack it, and include the model inside"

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
    {"newmtl", {"an MTL material library", "include the OBJ file that goes with it"}},
    {"(", {"an SCD scene", IMPORT}},
    {"{", {"JSON that is not glTF", CONVERT}},
    {"<", {"XML or HTML, as a COLLADA model or a web page is", CONVERT}},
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
    return (struct signature){0};
}

struct signature signature_of(const struct source *file) {
    for (size_t i = 0; i < COUNT_OF(magic_numbers); i++) {
        if (strncmp(file->text, magic_numbers[i].text, strlen(magic_numbers[i].text)) == 0) {
            return magic_numbers[i].signature;
        }
    }
    if (strncmp(file->text, "BM", 2) == 0 && memchr(file->text, '\0', file->size) != NULL) {
        return (struct signature){"a BMP image", WRAP};
    }
    return signature_of_text(file);
}
