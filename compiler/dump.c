#include "compiler/dump.h"

#include "common/text.h"
#include "format/opcodes.h"
#include "runtime/file.h"

#include <string.h>

static void print_name(const struct fmt_tables *tables, uint32_t name) {
    text_write_plain(stdout, tables->strings + name, strlen(tables->strings + name));
}

/* A scene of one file does not name it each time. */
static void print_place(const struct fmt_tables *tables, uint32_t line, const char *source) {
    printf(", line %u", line);
    if (tables->sources_count > 0) {
        printf(" of ");
        text_write_plain(stdout, source, strlen(source));
    }
}

static void print_numbers(const char *label, const double *numbers, size_t count) {
    printf(" (%s", label);
    for (size_t i = 0; i < count; i++) {
        printf(" %.15g", numbers[i]);
    }
    putchar(')');
}

/* An expression appears as {e7}, and its program further down. */
static void print_tuple(const struct fmt_tables *tables, const char *label, fmt_tuple tuple,
                        uint32_t count) {
    if (tuple == FMT_NONE) {
        return;
    }
    printf(" (%s", label);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t value =
            fmt_is_animated(tuple) ? tables->references[(tuple ^ FMT_ANIMATED) + i] : tuple + i;
        if (value & FMT_ANIMATED) {
            printf(" {e%u}", value ^ FMT_ANIMATED);
        } else {
            printf(" %.15g", tables->constants[value]);
        }
    }
    putchar(')');
}

static void dump_sections(const struct fmt_file *file) {
    printf("format version %u, %u bytes, checksum %08x\n\nsections\n", file->header->version,
           file->header->file_size, file->header->checksum);
    for (uint32_t i = 0; i < file->header->section_count; i++) {
        const struct fmt_section *section = &file->sections[i];
        if (section->kind >= FMT_SECTION_KINDS) {
            printf("  unknown kind %u, skipped\n", section->kind);
            continue;
        }
        const struct fmt_section_info *info = &fmt_sections[section->kind];
        printf("  %-19s at %8u: %8u records in %8u bytes%s%s\n", info->name, section->offset,
               section->size / info->record_size, section->stored_size,
               section->flags & FMT_SECTION_DEFLATED ? ", deflated" : "",
               section->flags & FMT_SECTION_OPTIONAL ? ", optional" : "");
    }
}

static void dump_scene(const struct fmt_tables *tables) {
    const struct fmt_scene *scene = tables->scene;
    printf("\n%s scene ", scene->flags & FMT_SCENE_FLAT ? "flat" : "3D");
    print_name(tables, scene->title);
    printf(", from ");
    print_name(tables, scene->source);
    if (scene->flags & FMT_SCENE_LOOKAT) {
        printf(" (size %u %u)", scene->width, scene->height);
        print_numbers("eye", scene->eye, 3);
        print_numbers("target", scene->target, 3);
        print_numbers("perspective", (double[]){scene->fovy, scene->near, scene->far}, 3);
    }
    putchar('\n');
}

static void dump_instance(const struct fmt_tables *tables, uint32_t index) {
    static const char *const step_names[FMT_STEP_KINDS] = {
        [FMT_STEP_TRANSLATE] = "translate", [FMT_STEP_SCALE] = "scale",
        [FMT_STEP_ROTATE_Z] = "rotate-z",   [FMT_STEP_ROTATE] = "rotate",
        [FMT_STEP_AFFINE] = "affine",       [FMT_STEP_MATRIX] = "matrix"};
    const struct fmt_instance *instance = &tables->instances[index];
    printf("      ");
    text_write_line_start(stdout, tables->strings + instance->name);
    printf(" -> n%u ", instance->child);
    print_name(tables, tables->nodes[instance->child].name);
    for (uint32_t i = 0; i < instance->step_count; i++) {
        const struct fmt_step *step = &tables->steps[instance->first_step + i];
        print_tuple(tables, step_names[step->kind], step->arguments,
                    fmt_step_arguments[step->kind]);
    }
    print_tuple(tables, "color", instance->color, 3);
    print_tuple(tables, "lod", instance->lod, 1);
    printf("%s", instance->flags == FMT_INSTANCE_CHOICE ? " (choice)" : "");
    print_tuple(tables, "opacity", fmt_opacity(tables, index), 1);
    putchar('\n');
}

/* `names` has one for each bit from the lowest, and then NULL. */
static void print_flags(uint32_t flags, const char *const *names) {
    for (; *names != NULL; flags >>= 1, names++) {
        if (flags & 1) {
            printf(" (%s)", *names);
        }
    }
}

static void print_mesh_size(const struct fmt_mesh *mesh) {
    printf(" (%u vertices, %u triangles, %u lines, %u points, %u boxes)", mesh->vertex_count,
           mesh->triangle_count, mesh->line_count, mesh->point_count, mesh->bound_count);
}

/* Only a file with extensions or approximations has more to say of its meshes than their sizes. */
static bool lists_meshes(const struct fmt_tables *tables) {
    return tables->mesh_extensions_count > 0 || tables->approximations_count > 0;
}

static void dump_node(const struct fmt_tables *tables, uint32_t index) {
    const struct fmt_node *node = &tables->nodes[index];
    printf("  n%u %s ", index, fmt_node_kind_names[node->kind]);
    print_name(tables, node->name);
    print_place(tables, node->line, fmt_node_source(tables, index));
    if (node->transformation != FMT_NONE) {
        const struct fmt_transformation *own = &tables->transformations[node->transformation];
        print_numbers(fmt_transformations[own->kind].name, own->arguments,
                      fmt_transformations[own->kind].argument_count);
    }
    if (node->kind == FMT_MESH) {
        print_mesh_size(&tables->meshes[node->first]);
    }
    if (node->kind == FMT_MESH && lists_meshes(tables)) {
        printf(" (mesh g%u)", node->first);
    }
    struct fmt_node_extension extension = fmt_node_extension(tables, index);
    print_flags(extension.flags, (const char *const[]){"compound", "part", "facing", NULL});
    print_tuple(tables, "offset", extension.offset, 1);
    print_tuple(tables, "parameters", node->parameters, fmt_node_parameters[node->kind]);
    print_tuple(tables, "color", node->color, 3);
    if (node->material != FMT_NONE) {
        printf(" (material m%u)", node->material);
    }
    putchar('\n');
    for (uint32_t i = 0; i < node->count; i++) {
        dump_instance(tables, node->first + i);
    }
}

/* A line for each vertex of a mesh that deforms. */
static void dump_vertices(const struct fmt_tables *tables, const struct fmt_mesh *mesh,
                          const struct fmt_mesh_extension *extension) {
    const fmt_tuple tuples[] = {extension->positions, extension->normals, extension->colors};
    static const char *const labels[] = {"position", "normal", "color"};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        printf("      v%u", i);
        for (size_t k = 0; k < sizeof tuples / sizeof *tuples; k++) {
            print_tuple(tables, labels[k], tuples[k] == FMT_NONE ? FMT_NONE : tuples[k] + 3 * i, 3);
        }
        if (extension->welds != FMT_NONE && tables->welds[extension->welds + i] != i) {
            printf(" (weld v%u)", tables->welds[extension->welds + i]);
        }
        putchar('\n');
    }
}

static void dump_mesh(const struct fmt_tables *tables, uint32_t index) {
    struct fmt_mesh_extension extension = fmt_mesh_extension(tables, index);
    struct fmt_approximation coarse = fmt_approximation(tables, index);
    printf("  g%u", index);
    print_mesh_size(&tables->meshes[index]);
    printf("%s%s", extension.welds == FMT_NONE ? "" : " (summed normals)",
           extension.alphas == FMT_NONE ? "" : " (alphas)");
    if (coarse.mesh != FMT_NONE) {
        printf(" (approximation g%u, error %.7g %.7g %.7g)", coarse.mesh, (double)coarse.error[0],
               (double)coarse.error[1], (double)coarse.error[2]);
    }
    putchar('\n');
    if (fmt_deforms(&extension)) {
        dump_vertices(tables, &tables->meshes[index], &extension);
    }
}

static void print_material_extension(const struct fmt_tables *tables,
                                     const struct fmt_material_extension *extension) {
    static const char *const wraps[FMT_WRAPS] = {"repeat", "clamp", "mirror"};
    print_flags(extension->flags,
                (const char *const[]){"unlit", "tinted", "blended", "masked", "nearest", NULL});
    if (extension->wrap[0] != FMT_WRAP_REPEAT || extension->wrap[1] != FMT_WRAP_REPEAT) {
        printf(" (wrap %s %s)", wraps[extension->wrap[0]], wraps[extension->wrap[1]]);
    }
    if (extension->alpha != 1) {
        printf(" (alpha %.7g)", (double)extension->alpha);
    }
    if (extension->flags & FMT_MATERIAL_MASKED) {
        printf(" (cutoff %.7g)", (double)extension->cutoff);
    }
    print_tuple(tables, "reflectance", extension->reflectance, 1);
}

static void dump_material(const struct fmt_tables *tables, uint32_t index) {
    const struct fmt_material *material = &tables->materials[index];
    printf("  m%u ", index);
    print_name(tables, material->name);
    printf(", line %u", material->line);
    print_tuple(tables, "color", material->color, 3);
    print_tuple(tables, "parameters", material->parameters, FMT_MATERIAL_PARAMETERS);
    if (material->texture != FMT_NONE) {
        const struct fmt_texture *texture = &tables->textures[material->texture];
        printf(" (texture %ux%u)", texture->width, texture->height);
    }
    if (tables->material_extensions_count > 0) {
        print_material_extension(tables, &tables->material_extensions[index]);
    }
    putchar('\n');
}

static void dump_code(const struct fmt_tables *tables, const struct fmt_program *program) {
    const uint8_t *code = tables->code + program->first_code;
    uint32_t operand = 0;
    for (uint32_t at = 0; at < program->code_size; at += fmt_decode(code + at).size) {
        printf("      %s", fmt_opcodes[code[at]].mnemonic);
        if (fmt_opcodes[code[at]].form == FMT_FORM_OPERAND) {
            printf(" k%u", operand++);
        } else if (fmt_opcodes[code[at]].form == FMT_FORM_KEYED) {
            printf(" %u", fmt_key_count(code + at));
        }
        putchar('\n');
    }
}

/* `e` counts from the program's first expression. */
static void dump_expression(const struct fmt_tables *tables, const struct fmt_program *program,
                            uint32_t e) {
    const uint8_t *code = tables->code + program->first_code;
    uint32_t expression = program->first_expression + e;
    uint32_t operand = 0;
    printf("    e%u", expression);
    print_place(tables, tables->expressions[expression], fmt_expression_source(tables, expression));
    for (uint32_t at = 0; at < program->code_size; at += fmt_decode(code + at).size) {
        if (fmt_decode(code + at).takes_operand) {
            printf(
                ", k%u = %s%.15g", operand, code[at] == FMT_OP_LOAD ? "e" : "",
                tables->operands[program->first_operand + operand * program->expression_count + e]);
            operand++;
        }
    }
    putchar('\n');
}

static void dump_program(const struct fmt_tables *tables, uint32_t index) {
    const struct fmt_program *program = &tables->programs[index];
    printf("  p%u, stack %u\n", index, program->stack_size);
    dump_code(tables, program);
    for (uint32_t e = 0; e < program->expression_count; e++) {
        dump_expression(tables, program, e);
    }
}

static void dump_source(const struct fmt_tables *tables, uint32_t index) {
    printf("  f%u ", index);
    print_name(tables, tables->sources[index]);
    putchar('\n');
}

static void dump_settings(const struct fmt_tables *tables, uint32_t index) {
    const struct fmt_settings *settings = &tables->settings[index];
    putchar(' ');
    if (settings->flags & FMT_SETTINGS_FRAMES) {
        printf(" (frames %d %d)", settings->first_frame, settings->last_frame);
    }
    if (settings->flags & FMT_SETTINGS_SIZE) {
        printf(" (size %u %u)", settings->width, settings->height);
    }
    print_numbers("background", settings->background, 3);
    print_numbers("extent", &settings->extent, 1);
    printf(" (boxes %d) (samples %u)\n", (settings->flags & FMT_SETTINGS_BOXES) != 0,
           settings->samples);
}

static void dump_each(const struct fmt_tables *tables, const char *heading, uint32_t count,
                      void (*dump)(const struct fmt_tables *, uint32_t)) {
    if (count > 0) {
        printf("\n%s\n", heading);
    }
    for (uint32_t i = 0; i < count; i++) {
        dump(tables, i);
    }
}

enum exit_status dump_file(const char *path) {
    scene_error error;
    scene_file *file = scene_open(path, &error);
    if (file == NULL) {
        text_complain("scenec", "error", "%s: %s", path, error.message);
        return file_is_at_fault(&error) ? STATUS_BAD_INPUT : STATUS_TROUBLE;
    }
    const struct fmt_tables *tables = &file->contents.tables;
    dump_sections(&file->contents);
    dump_scene(tables);
    dump_each(tables, "settings", tables->settings_count, dump_settings);
    dump_each(tables, "sources", tables->sources_count, dump_source);
    dump_each(tables, "graph", tables->nodes_count, dump_node);
    dump_each(tables, "meshes", lists_meshes(tables) ? tables->meshes_count : 0, dump_mesh);
    dump_each(tables, "materials", tables->materials_count, dump_material);
    dump_each(tables, "bytecode", tables->programs_count, dump_program);
    scene_close(file);
    return STATUS_DONE;
}
