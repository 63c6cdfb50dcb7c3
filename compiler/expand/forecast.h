/* Many values in a loop change only with its counter. Once a round has evaluated one, the VM works
 * out those of the next rounds side by side, for a small part of what each would cost alone. */
#ifndef COMPILER_EXPAND_FORECAST_H
#define COMPILER_EXPAND_FORECAST_H

#include "compiler/base/index.h"
#include "format/records.h"

struct forecasts {
    ARRAY(struct forecast) all;
    struct index index;
    uint32_t next;                       /* the likeliest to be asked for */
    ARRAY(double) operands;              /* of the one being made: a row of lanes for each */
    ARRAY(struct fmt_program) constants; /* likewise: the parts of it that fold */
};

void forecasts_discard(struct forecasts *forecasts);

#endif
