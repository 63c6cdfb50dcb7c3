/* Preloaded into a program, this prints the options that it gives getopt_long, and ends it. Each is
 * a line such as "--size 1", where the value is 0: absent, 1: required or 2: optional. */
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Whether it is only a shorter spelling of another. */
static bool abbreviates(const struct option *word, const struct option *words) {
    bool found = false;
    for (; words->name != NULL; words++) {
        found |= words != word && words->val == word->val &&
                 strncmp(words->name, word->name, strlen(word->name)) == 0;
    }
    return found;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int getopt_long(int argc, char *const *argv, const char *letters, const struct option *words,
                int *index) {
    (void)argc;
    (void)argv;
    (void)index;
    for (const char *letter = letters; *letter != '\0'; letter++) {
        if (strchr("+-:", *letter) == NULL) {
            printf("-%c %zu\n", *letter, strspn(letter + 1, ":"));
        }
    }
    for (const struct option *word = words; word->name != NULL; word++) {
        if (!abbreviates(word, words)) {
            printf("--%s %d\n", word->name, word->has_arg);
        }
    }
    _exit(fflush(stdout) != 0);
}
