#include "compiler/syntax/tree.h"

#include <string.h>

struct syntax syntax_find(const struct syntax *parent, enum syntax_kind kind) {
    struct syntax found = {0};
    for (struct syntax child = syntax_children(parent); syntax_next(&child);) {
        if (child.kind == kind) {
            found = child;
        }
    }
    return found;
}

size_t syntax_count_children(const struct syntax *parent) {
    size_t count = 0;
    for (struct syntax child = syntax_children(parent); syntax_next(&child);) {
        count++;
    }
    return count;
}

struct span syntax_keyword(const struct syntax *list) {
    struct span keyword = {list->span.source,
                           source_skip_blanks(list->span.source, list->span.start + 1), 0};
    uint32_t size = 0;
    while ((span_text(keyword)[size] | ' ') >= 'a' && (span_text(keyword)[size] | ' ') <= 'z') {
        size++;
    }
    return span_prefix(keyword, size);
}

struct comment_search {
    void (*visit)(void *context, struct span comment);
    void *context;
    struct span unread;
};

static void visit_comments_before(struct comment_search *search, uint32_t end) {
    struct span *unread = &search->unread;
    const char *mark = NULL;
    while (unread->start < end &&
           (mark = memchr(span_text(*unread), '#', end - unread->start)) != NULL) {
        unread->start = (uint32_t)(mark - unread->source->text);
        const char *newline = memchr(mark, '\n', span_size(*unread));
        uint32_t size = newline == NULL ? span_size(*unread) : (uint32_t)(newline - mark);
        search->visit(search->context, span_prefix(*unread, size - (mark[size - 1] == '\r')));
        unread->start += size;
    }
}

/* Only in a string or in skipped text, which is kept whole, does a '#' start no comment. */
/* NOLINTNEXTLINE(misc-no-recursion): the parsers limit a tree's depth */
static void visit_comments_in(struct comment_search *search, const struct syntax *node) {
    if (node->kind == SYNTAX_STRING || node->kind == SYNTAX_WORDS || node->kind == SYNTAX_SKIPPED) {
        visit_comments_before(search, node->span.start);
        search->unread.start = node->span.end;
    } else if (syntax_has_children(node)) {
        for (struct syntax child = syntax_children(node); syntax_next(&child);) {
            visit_comments_in(search, &child);
        }
    }
}

void syntax_visit_comments(const struct syntax_tree *tree,
                           void (*visit)(void *context, struct span comment), void *context) {
    struct syntax root = syntax_root(tree);
    struct comment_search search = {visit, context, root.span};
    visit_comments_in(&search, &root);
    visit_comments_before(&search, root.span.end);
}

void syntax_discard(struct syntax_tree *tree) {
    HEAP_DISCARD(&tree->cells);
    HEAP_DISCARD(&tree->losses.names);
}
