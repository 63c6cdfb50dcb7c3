/* The old name of this header, for tests/oracle/pixels_test.c and tests/bench/ours.c alone. */
#include "player/render/gl/headless.h"
