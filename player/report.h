/* What sceneplay prints on stdout, as text for people or, with --json, as one object a line. */
#ifndef PLAYER_REPORT_H
#define PLAYER_REPORT_H

#include "player/stage.h"

enum exit_status report_info(struct stage *stage);
enum exit_status report_list(struct stage *stage);
enum exit_status report_pick(struct stage *stage);

/* Prints the first `count` hits of the view's last pick, and flushes. */
enum exit_status report_hits(struct stage *stage, size_t count);

/* Flushes stdout, and says so if any write to it has failed. */
enum exit_status report_flush(void);

#endif
