/* The exit statuses of both programs. */
#ifndef COMMON_STATUS_H
#define COMMON_STATUS_H

enum exit_status {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1, /* the scene, or the compiled file, is at fault */
    STATUS_TROUBLE = 2    /* wrong usage, or a failure of the system */
};

#endif
