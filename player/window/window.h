/* The interactive player. */
#ifndef PLAYER_WINDOW_WINDOW_H
#define PLAYER_WINDOW_WINDOW_H

#include "player/document.h"

/* Plays until the user quits. A reload replaces the document's file and view. A document that has
 * only its options stands for a source, which the window compiles. */
enum exit_status window_run(struct document *document);

#endif
