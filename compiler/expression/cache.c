/* Remembers recent parses, so that an expression which differs from one only in its digits needs
 * neither the scanner nor the grammar. */
#include "compiler/expression/parser.h"

#include <string.h>

struct cached_parse *cache_find(struct expression_parser *p, struct span text,
                                struct pattern *pattern, bool *is_known) {
    const uint32_t size = span_size(text) <= CACHED_TEXT_BYTES ? span_size(text) : 0;
    const char *written = span_text(text);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < size; i++) {
        char character = (char)(written[i] >= '0' && written[i] <= '9' ? '0' : written[i]);
        pattern->text[i] = character;
        hash = 33 * hash + (unsigned char)character;
    }
    pattern->size = size;
    if (p->cache == NULL) {
        p->cache = heap_filled(&p->c->heap, CACHED_PARSES, sizeof *p->cache, 0);
    }
    struct cached_parse *slot = &p->cache[(hash * UINT32_C(0x9E3779B1) >> 16) % CACHED_PARSES];
    *is_known = size > 0 && slot->pattern.size == size &&
                memcmp(slot->pattern.text, pattern->text, size) == 0;
    return slot;
}

void cache_store(const struct expression_parser *p, struct cached_parse *slot,
                 const struct pattern *pattern) {
    if (pattern->size > 0 && p->terms.count <= CACHED_TERMS) {
        slot->pattern = *pattern;
        slot->start = p->braces.start;
        slot->root = p->root;
        memcpy(slot->terms, p->terms.items, p->terms.count * sizeof *slot->terms);
    }
}
