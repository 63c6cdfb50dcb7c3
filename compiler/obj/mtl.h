/* The material libraries that an OBJ file names. Whatever is wrong in one is only a warning. */
#ifndef COMPILER_OBJ_MTL_H
#define COMPILER_OBJ_MTL_H

#include "compiler/base/names.h"
#include "compiler/model/reader.h"

struct mtl_map {
    struct span file; /* zero if there is none */
    double scale[2];
    double offset[2];
    bool clamps;
};

/* As its statements give it. A number that none gives is NaN. */
struct mtl_material {
    double diffuse[3];   /* Kd */
    double specular[3];  /* Ks */
    double exponent;     /* Ns */
    double opacity;      /* d */
    double transparency; /* Tr */
    double illumination; /* illum */
    struct mtl_map map;  /* map_Kd */
    struct mtl_map mask; /* map_d */
};

/* The map whose options count, since a material has one texture. */
static inline const struct mtl_map *mtl_mapping(const struct mtl_material *material) {
    return material->map.file.source != NULL ? &material->map : &material->mask;
}

/* All but the first field start as zero. */
struct mtl_libraries {
    const struct model_reader *reader;
    ARRAY(struct source *) files;
    struct names tried; /* the files' names and identities */
    bool lacks_file;
    ARRAY(struct mtl_material) materials;
    struct names names;
    index_list named; /* the material of each name */
};

/* Reads the files on the rest of an mtllib line. */
void mtl_read(struct mtl_libraries *libraries, struct span line);

/* The first material with the name on the rest of a usemtl line, or none. */
uint32_t mtl_find(const struct mtl_libraries *libraries, struct span line);

/* How we draw a material. This reads its images. */
struct model_material mtl_convert(const struct model_reader *reader,
                                  const struct mtl_material *given);

void mtl_discard(struct mtl_libraries *libraries);

#endif
