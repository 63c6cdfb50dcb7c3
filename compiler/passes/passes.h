/* The passes between parsing and emitting, in the order that they run. */
#ifndef COMPILER_PASSES_PASSES_H
#define COMPILER_PASSES_PASSES_H

#include "compiler/compilation.h"

/* Gives names their meanings, siblings distinct names, and the scene its root. */
void resolve_names(struct compilation *c);

/* Refuses cycles and deep chains, and lists what the root reaches, children first. */
void order_graph(struct compilation *c);

/* Reads the OBJ files and the textures. */
void load_assets(struct compilation *c);

/* Decides whether the scene is flat. */
void choose_view(struct compilation *c);

/* Decides what a light's numbered type means. */
void choose_light_numbers(struct compilation *c);

/* Refuses too many lights. */
void count_lights(struct compilation *c);

/* Refuses impossible constants, and warns of unlikely ones. */
void check_values(struct compilation *c);

/* Warns of expressions that stop being finite. */
void check_frames(struct compilation *c);

/* Warns of definitions that nothing uses. */
void check_use(struct compilation *c);

#endif
