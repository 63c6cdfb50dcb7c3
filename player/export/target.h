/* Old names, for tests/oracle/pixels_test.c and tests/bench/ours.c alone. */
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/gl_renderer.h"

#define target framebuffer
#define target_create framebuffer_create
#define target_destroy framebuffer_destroy
#define target_bind framebuffer_bind
#define target_read framebuffer_read
#define renderer gl_renderer
#define renderer_create gl_renderer_create
#define renderer_destroy gl_renderer_destroy
#define renderer_draw gl_renderer_draw
