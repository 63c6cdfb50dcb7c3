#include "player/export/svg/svg.h"

#include "player/complain.h"

enum exit_status svg_write(struct document *document, const struct timeline *timeline,
                           FILE *stream) {
    (void)document, (void)timeline, (void)stream;
    COMPLAIN("SVG is not written yet");
    return STATUS_TROUBLE;
}
