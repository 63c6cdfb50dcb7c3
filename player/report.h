/* What sceneplay prints on stdout, as text for people or, with --json, as one object a line. */
#ifndef PLAYER_REPORT_H
#define PLAYER_REPORT_H

#include "player/document.h"

enum exit_status report_info(struct document *document);
enum exit_status report_list(struct document *document);
enum exit_status report_pick(struct document *document);

/* Prints the first `count` hits of the view's last pick, and flushes. */
enum exit_status report_hits(struct document *document, size_t count);

/* Flushes stdout, and says so if any write to it has failed. */
enum exit_status report_flush(void);

#endif
