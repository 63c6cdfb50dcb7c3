/* Writes a view as source, which gives the same picture once it is pasted into the scene. */
#ifndef PLAYER_SOURCE_CAMERA_TEXT_H
#define PLAYER_SOURCE_CAMERA_TEXT_H

#include "runtime/view.h"

#include <stdio.h>

/* In SCD that is an instance of a Camera, and in CS4451 two lines of the window. A flat scene has
 * no camera, so it gets a new root that moves the old one. Gives a phrase that says where to paste.
 */
const char *camera_text_write(FILE *stream, scene_view *view);

#endif
