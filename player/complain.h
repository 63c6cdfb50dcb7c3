/* sceneplay's messages, in printf's form. */
#ifndef PLAYER_COMPLAIN_H
#define PLAYER_COMPLAIN_H

#include "common/text.h"

#define COMPLAIN(...) text_complain("sceneplay", "error", __VA_ARGS__)
#define NOTE(...) text_complain("sceneplay", "note", __VA_ARGS__)
#define WARN(...) text_complain("sceneplay", "warning", __VA_ARGS__)

#endif
