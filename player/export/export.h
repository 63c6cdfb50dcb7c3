/* Carries out -o: it works out what is asked for, and hands that to a format. */
#ifndef PLAYER_EXPORT_EXPORT_H
#define PLAYER_EXPORT_EXPORT_H

#include "player/document.h"
#include "player/render/renderer.h"

struct export_hooks {
    bool from_zero; /* number a sequence's files from 0, and not by frame */
    /* Called, unless NULL, before each frame is evaluated. It may draw elsewhere. */
    void (*before_frame)(int64_t done, void *context);
    /* Asked, unless NULL, after each frame and now and then during a slow one. Once it is true it
     * stays so, and the export ends with STATUS_TROUBLE and no message. It may draw elsewhere. */
    bool (*is_cancelled)(void *context);
    void *context;
};

/* Writes frames with a renderer of the view's size. `output` is what -o takes. It prints its own
 * errors, and leaves the view at the last frame. */
enum exit_status export_frames(struct document *document, struct renderer *renderer,
                               const char *output, struct frame_range frames,
                               const struct export_hooks *hooks);

/* Makes a renderer for the document's file, size and settings. NULL, after a message, on failure.
 */
typedef struct renderer *renderer_factory(const struct document *document);

/* Carries out -o. The renderer is made only once the request is known to make sense. */
enum exit_status export_run(struct document *document, renderer_factory *create_renderer);

/* Whether -o asks for pictures, and not for a format that holds the scene itself. */
bool export_draws_pictures(const struct options *options);

#endif
