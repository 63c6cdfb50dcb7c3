/* Transparency for any renderer, by triangulation matting: what shows of the background is the
 * difference between a picture over white and the same over black. So antialiasing, opacity and
 * glass all come out as they would over any colour, and no edge has a fringe. */
#ifndef PLAYER_EXPORT_IMAGE_MATTE_H
#define PLAYER_EXPORT_IMAGE_MATTE_H

#include "player/export/image/picture.h"

/* Replaces the pixels over black with colours and straight alpha. */
void matte_extract(uint32_t *over_black, const uint32_t *over_white, size_t count);

/* Gives clear pixels the colours of their visible neighbours, since a video mixes those. */
void matte_bleed(const struct picture *picture);

#endif
