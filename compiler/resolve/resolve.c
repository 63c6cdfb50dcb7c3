/* Resolves a file in three steps: its imports, then its top-level names, and then their uses. */
#include "compiler/resolve/resolver.h"

struct module *add_module(struct resolution *all, struct source *source,
                          const struct syntax_tree *tree) {
    struct heap *heap = &all->c->heap;
    struct module *module = heap_resize(heap, NULL, 1, sizeof *module);
    *module = (struct module){
        source,
        *tree,
        (uint32_t)all->program->modules.count,
        .prefix = "",
        .bindings = heap_filled(heap, tree->reference_count, sizeof *module->bindings, 0xFF),
        .root = FMT_NONE};
    HEAP_PUSH(heap, &all->program->modules, module);
    return module;
}

static void define_all(struct resolver *r, const struct syntax *file) {
    r->first_definition = (uint32_t)r->program->definitions.count;
    for (struct syntax statement = syntax_children(file); syntax_next(&statement);) {
        if (syntax_is_definition(statement.kind)) {
            struct span name = syntax_first(&statement).span;
            symbols_define(r, name,
                           statement.kind == SYNTAX_MATERIAL ? NAMES_OF_MATERIALS : NAMES_OF_NODES,
                           add_definition(r, &statement, name));
        }
    }
    r->end_definition = (uint32_t)r->program->definitions.count;
}

/* A value from -D lies in a module of its own, and sees the scene's names. */
static void resolve_top_level_value(struct resolver *r, uint32_t variable) {
    struct module *own = r->module;
    size_t errors = r->c->diagnostics.errors;
    r->module = r->program->modules.items[variable_at(r, variable)->module->number];
    resolve_variable(r, variable, true);
    r->program->has_bad_define |= r->module != own && r->c->diagnostics.errors > errors;
    r->module = own;
}

/* The top level's scope is never left, so that importers can look in it. */
static void resolve_top_level_values(struct resolver *r, const struct syntax *file) {
    uint32_t scope = scope_declare(r, file, 0);
    scope_enter(r, scope);
    if (r->importer == NULL) {
        resolve_defines(r);
    }
    struct scope top = scope == FMT_NONE ? (struct scope){0} : r->program->scopes.items[scope];
    for (uint32_t i = 0; i < top.variable_count; i++) {
        resolve_top_level_value(r, top.first_variable + i);
    }
}

static void resolve_settings(struct resolver *r) {
    const struct syntax *scene = &r->module->settings;
    for (struct syntax clause = syntax_children(scene);
         scene->kind == SYNTAX_SCENE && syntax_next(&clause);) {
        resolve_values(r, &clause);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_IMPORT_DEPTH bounds the depth */
struct resolver *resolve_file(struct resolution *all, const struct parsed_file *file,
                              const struct resolver *importer, const char *prefix) {
    struct resolver *r = heap_resize(&all->c->heap, NULL, 1, sizeof *r);
    *r = (struct resolver){all->c,
                           all->program,
                           all,
                           add_module(all, file->source, &file->tree),
                           file->identity,
                           importer,
                           .declaring = FMT_NONE};
    r->module->prefix = prefix;
    r->module->file = all->program->file_count++;
    HEAP_PUSH(&all->c->heap, &all->files, r);
    struct syntax statements = syntax_root(&r->module->tree);
    for (struct syntax statement = syntax_children(&statements); syntax_next(&statement);) {
        if (statement.kind == SYNTAX_IMPORT) {
            resolve_import(r, &statement);
        }
    }
    define_all(r, &statements);
    symbols_excuse_losses(r);
    resolve_top_level_values(r, &statements);
    for (uint32_t i = r->first_definition; i < r->end_definition; i++) {
        resolve_definition(r, i);
    }
    resolve_root(r);
    resolve_settings(r);
    if (all->loader.assets != NULL) {
        resolve_assets(r, r->first_definition);
        resolve_fonts(r, r->first_definition);
    }
    resolve_light_numbers(r);
    r->is_finished = true;
    return r;
}

static struct span name_of_definition(const void *program, uint32_t definition) {
    return ((const struct program *)program)->definitions.items[definition].name;
}

static struct span name_of_variable(const void *program, uint32_t variable) {
    return ((const struct program *)program)->variables.items[variable].name;
}

static const char *advice_for_group(const void *context, uint32_t definition) {
    const struct program *program = context;
    uint32_t scope = program->definitions.items[definition].scope;
    return scope != FMT_NONE && program->scopes.items[scope].parameter_count > 0
               ? "a group may place itself only within an If that ends the recursion"
               : NULL;
}

static const char *advice_for_variable(const void *program, uint32_t variable) {
    return ((const struct program *)program)->variables.items[variable].kind == VARIABLE_FUNCTION
               ? "a function cannot call itself, though a group can place itself within an If"
               : "a Let names a value and changes none, so a new value needs a new name";
}

void resolve_scene(struct compilation *c, const struct parsed_file *scene, struct program *program,
                   struct assets *assets) {
    *program = (struct program){0};
    struct resolution all = {.c = c, .program = program, .loader = {.c = c, .assets = assets}};
    resolve_file(&all, scene, NULL, "");
    for (size_t i = 0; i < all.files.count; i++) {
        names_discard(&all.files.items[i]->names);
        HEAP_DISCARD(&all.files.items[i]->symbols);
    }
    asset_loader_discard(&all.loader);
    dependencies_break_cycles(
        c, &all.containment, program_scene(program)->root,
        &(struct cycle_wording){"contains", name_of_definition, program, advice_for_group});
    dependencies_break_cycles(
        c, &all.reliance, FMT_NONE,
        &(struct cycle_wording){"uses", name_of_variable, program, advice_for_variable});
}
