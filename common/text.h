/* Writes users' text so that it stays text, whatever bytes it holds. */
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define TEXT_INVALID UINT32_C(0xFFFD)

/* Makes the C library read UTF-8, whatever the user's locale. Call it first in main. */
void text_init(void);

/* Decodes the character that starts `text`, of `size` > 0 bytes, and returns its length. A byte
 * that starts none has length 1 and gives TEXT_INVALID. */
size_t text_decode(const char *text, size_t size, uint32_t *character);

/* Whether a terminal would act on the character, or reorder a line for it, and not show it. */
bool text_is_control(uint32_t character);

/* For a terminal or a log: control characters and stray bytes appear as <U+001B> and <FF>. So does
 * the bracket of "##[", which would be a command in the log of a GitHub workflow. */
void text_write_plain(FILE *stream, const char *text, size_t size);

/* Likewise, for the one character at *at, which it moves on. Gives the cells that it filled. */
int text_write_character(FILE *stream, const char *text, size_t size, size_t *at);

/* Likewise, for text that starts a line, where "::" would be such a command too. */
void text_write_line_start(FILE *stream, const char *text);

/* A JSON string, with its quotes. Stray bytes become U+FFFD. */
void text_write_json(FILE *stream, const char *text);

/* Part of a JSON string, without quotes. */
void text_write_json_part(FILE *stream, const char *text, size_t size);

/* For XML or HTML, as content or in a quoted attribute. What XML forbids becomes U+FFFD. */
void text_write_markup(FILE *stream, const char *text);

/* Whether stderr is a terminal whose user has not turned colour off. */
bool text_wants_color(void);

/* Prints "program: severity: message" on stderr, made plain, as one line. */
__attribute__((format(printf, 3, 4))) void text_complain(const char *program, const char *severity,
                                                         const char *format, ...);

#endif
