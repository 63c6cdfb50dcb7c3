/* Textures, as PNG images in data URIs. */
#include "common/base64.h"
#include "player/export/image/picture.h"
#include "player/export/svg/writer.h"

#include <stdlib.h>
#include <string.h>

static vec3 uv_of(const struct shape_mesh *mesh, uint32_t vertex) {
    return (vec3){mesh->uvs[vertex].v[0], mesh->uvs[vertex].v[1], 0};
}

static double uv_area(const struct shape_mesh *mesh, const uint32_t *corners) {
    vec3 first = uv_of(mesh, corners[0]);
    return vec3_cross(vec3_sub(uv_of(mesh, corners[1]), first),
                      vec3_sub(uv_of(mesh, corners[2]), first))
        .z;
}

static mat4 map_of_triangle(const struct shape_mesh *mesh, const uint32_t *corners) {
    vec3 uv = uv_of(mesh, corners[0]);
    vec3 point = shape_vertex(mesh, corners[0]);
    vec3 a = vec3_sub(uv_of(mesh, corners[1]), uv);
    vec3 b = vec3_sub(uv_of(mesh, corners[2]), uv);
    vec3 p =
        vec3_scale(vec3_sub(shape_vertex(mesh, corners[1]), point), 1 / uv_area(mesh, corners));
    vec3 q =
        vec3_scale(vec3_sub(shape_vertex(mesh, corners[2]), point), 1 / uv_area(mesh, corners));
    vec3 along_u = vec3_add_scaled(vec3_scale(p, b.y), -a.y, q);
    vec3 along_v = vec3_add_scaled(vec3_scale(q, a.x), -b.x, p);
    return mat4_from_axes(along_u, along_v, (vec3){0, 0, 1},
                          vec3_add_scaled(vec3_add_scaled(point, -uv.x, along_u), -uv.y, along_v));
}

/* The largest triangle gives the map, and every vertex must agree with it. */
bool texture_find_map(const struct shape_mesh *mesh, mat4 *map) {
    const uint32_t *largest = mesh->indices;
    const uint32_t *end = mesh->indices + 3 * (size_t)mesh->record->triangle_count;
    for (const uint32_t *corners = mesh->indices; corners < end; corners += 3) {
        largest = fabs(uv_area(mesh, corners)) > fabs(uv_area(mesh, largest)) ? corners : largest;
    }
    *map = map_of_triangle(mesh, largest);
    bool agree = true;
    for (const uint32_t *vertex = mesh->indices; vertex < end; vertex++) {
        vec3 error =
            vec3_sub(vec4_xyz(mat4_apply(map, uv_of(mesh, *vertex))), shape_vertex(mesh, *vertex));
        agree &= hypot(error.x, error.y) <= 1e-2 * mesh->record->radius;
    }
    return agree;
}

static void write_png(struct svg *svg, const struct fmt_texture *texture, bool has_alpha) {
    size_t width = texture->width;
    struct picture picture = {(int)texture->width, (int)texture->height,
                              svg_allocate(svg, width * texture->height, sizeof *picture.pixels),
                              has_alpha};
    for (size_t y = 0; y < texture->height; y++) {
        memcpy(picture.pixels + (texture->height - 1 - y) * width,
               svg->tables->texels + texture->first_texel + y * width,
               width * sizeof *picture.pixels);
    }
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    bool written = stream != NULL && picture_write(&picture, STILL_PNG, stream);
    if (stream == NULL || fclose(stream) != 0 || !written || bytes == NULL) {
        free(bytes);
        svg_exhausted(svg);
    }
    base64_write(svg->out, bytes, size);
    free(bytes);
}

size_t texture_define(struct svg *svg, const struct surface *surface) {
    uint32_t texture = surface->material.texture;
    size_t id = 2 * (size_t)texture + surface->takes_texture_alpha;
    if (!svg->textures_written[id]) {
        svg->textures_written[id] = true;
        fprintf(svg->out,
                "<defs><image id=\"t%zu\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" "
                "transform=\"matrix(1 0 0 -1 0 1)\" xlink:href=\"data:image/png;base64,",
                id);
        write_png(svg, &svg->tables->textures[texture], surface->takes_texture_alpha);
        fputs("\"/></defs>", svg->out);
    }
    return id;
}
