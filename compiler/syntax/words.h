/* Names and numbers as all the languages read them, and what to say when a word is neither. */
#ifndef COMPILER_SYNTAX_WORDS_H
#define COMPILER_SYNTAX_WORDS_H

#include "compiler/compilation.h"
#include "compiler/diagnostics/suggest.h"

#define WORD_COLOR_RANGE "this colour is outside 0..1, and is clamped when drawn"

/* Reports a word that is no name, and is then false. */
bool word_check_name(struct compilation *c, struct span word);

/* A checked name. A faulty one is still entered, so that one slip gives one error. */
struct ast_reference word_reference(struct compilation *c, struct span word);

/* Starts a definition of that name, which is empty if an error has cost it its name. */
struct ast_definition *word_define(struct compilation *c, uint8_t kind, struct span word);

/* Adds an instance to the latest definition. `name` is among the AST's names. */
struct ast_instance *word_place(struct compilation *c, uint32_t name, uint32_t at,
                                struct ast_reference child);

/* Keeps uses of a name from being errors, since a statement that could not be read may define it.
 */
void word_excuse(struct compilation *c, struct span word);

/* Reads a word that matched NUMBER. False, with an error, if it is too large. */
bool word_number(struct compilation *c, struct span word, double *number);

/* Reports a word that stands where a number should. False if all it could say is that. */
bool word_refuse_number(struct compilation *c, struct span word);

/* Reports a word that holds bytes that are not UTF-8, and is then true. */
bool word_refuse_encoding(struct compilation *c, struct span word);

/* Adds a note to the last diagnostic if the word looks like a habit from another language. */
void word_explain(struct compilation *c, struct span word);

/* False, with an error, if `found` numbers are fewer than `shortest`. Otherwise it cuts `found`,
 * with a warning, to `shortest` or `longest`, which are the forms that `subject` has. */
bool word_count_numbers(struct compilation *c, struct span span, const char *subject,
                        size_t shortest, size_t longest, size_t *found);

struct suggestion word_suggestion(const struct compilation *c, struct span word);

/* Adds "did you mean" to the last diagnostic, if a candidate was near enough. */
bool word_suggest(struct compilation *c, const struct suggestion *suggestion);

#endif
