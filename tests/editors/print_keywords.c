/* Prints the compiler's words, one a line: a class such as "statement", and the word. The status is
 * 1 if the language server's glossary lacks one, or gives it other forms than the compiler takes.
 */
#include "compiler/lsp/glossary.h"
#include "compiler/resolve/builtins.h"

#include <stdio.h>

/* The numbers of values that a topic's forms have, as bits. A string stands for no count. */
static uint32_t counts_in(struct heap *heap, const struct topic *topic) {
    uint32_t counts = 0;
    for (size_t i = 0; i < topic->form_count; i++) {
        if (strchr(topic->forms[i], '"') == NULL) {
            counts |= UINT32_C(1) << form_find_parameters(heap, topic->forms[i]).count;
        }
    }
    return counts;
}

/* `counts` is 0 for a word that takes more than values. */
static bool print(struct heap *heap, const char *class, const char *word, struct topic topic,
                  uint32_t counts) {
    printf("%s %s\n", class, word);
    bool agrees = topic.form_count > 0 && (counts == 0 || counts_in(heap, &topic) == counts);
    if (!agrees) {
        fprintf(stderr, "the glossary is wrong about the %s %s\n", class, word);
    }
    return agrees;
}

static uint32_t counts_of(enum syntax_kind kind) {
    return kind >= SYNTAX_TRANSLATE ? syntax_forms(kind) : 0;
}

static bool print_all(struct heap *heap) {
    bool agrees = true;
    const struct scd_keyword *scd = NULL;
    for (size_t i = 0; (scd = scd_keyword_at(i)) != NULL; i++) {
        agrees &= print(heap, scd->kind < SYNTAX_USE_MATERIAL ? "statement" : "key", scd->word,
                        glossary_scd(heap, scd, scd->places), counts_of(scd->kind));
    }
    const struct cs4451_keyword *line = NULL;
    for (size_t i = 0; (line = cs4451_keyword_at(i)) != NULL; i++) {
        agrees &= print(heap, counts_of(line->kind) == 0 ? "element" : "setting", line->word,
                        glossary_cs4451(heap, line), counts_of(line->kind));
    }
    for (const struct builtin *at = builtins; at < builtins + builtin_count; at++) {
        uint32_t counts = (UINT32_C(2) << at->most) - (UINT32_C(1) << at->fewest);
        agrees &= print(heap, builtin_is_function(at) ? "function" : "constant", at->name,
                        glossary_builtin(heap, at->name), builtin_takes_keys(at) ? 0 : counts);
    }
    return agrees;
}

int main(void) {
    jmp_buf escape;
    if (setjmp(escape) != 0) {
        return 2;
    }
    struct heap heap = {.escape = &escape};
    bool agrees = print_all(&heap);
    heap_release(&heap);
    return agrees ? 0 : 1;
}
