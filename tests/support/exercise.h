/* Puts an untrusted file through everything that the runtime does, for the sanitizers to watch. */
#ifndef TESTS_SUPPORT_EXERCISE_H
#define TESTS_SUPPORT_EXERCISE_H

#include "runtime/scene.h"

/* Makes a file's size and checksum right, so that a change to it reaches the verifier. */
void exercise_repair(void *bytes, size_t size);

/* Evaluates, lists, lights, picks, edits and fits. It aborts if a promise of scene.h is broken. */
void exercise_file(const scene_file *file);

#endif
