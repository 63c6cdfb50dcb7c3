/* What the window reads from scenec's text is what the compiler put into it. */
#include "common/text.h"
#include "compiler/diagnostics/excerpt.h"
#include "compiler/diagnostics/formats.h"
#include "player/source/transcript.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* A remark on line 7 that marks `marked`, between two other pieces of the line. */
static struct remark remark_on(const char *before, const char *marked, const char *after) {
    struct remark remark = {"it is [odd]: error: 1 | 2", "a: b.scd", {7, 3}, .has_excerpt = true};
    struct excerpt *excerpt = &remark.excerpt;
    excerpt->size =
        (uint32_t)snprintf(excerpt->text, sizeof excerpt->text, "%s%s%s", before, marked, after);
    excerpt->mark.start = (uint32_t)strlen(before);
    excerpt->mark.end = (uint32_t)(strlen(before) + strlen(marked));
    return remark;
}

static char *text_of(const struct diagnostic *diagnostic) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    print_for_people(stream, diagnostic, true);
    fclose(stream);
    return text;
}

static struct transcript transcript_of(const struct diagnostic *diagnostic) {
    char *text = text_of(diagnostic);
    struct transcript transcript;
    assert_true(transcript_read(&transcript, text));
    free(text);
    return transcript;
}

static void expect_mark(struct remark remark, const char *marked, const char *after) {
    struct transcript transcript = transcript_of(
        &(struct diagnostic){.code = DIAG_LIMIT, .severity = SEVERITY_ERROR, .remark = remark});
    const struct entry *entry = &transcript.entries.items[0];
    assert_int_equal(transcript.entries.count, 1);
    assert_int_equal(entry->mark_end - entry->mark_start, strlen(marked));
    assert_memory_equal(entry->excerpt + entry->mark_start, marked, strlen(marked));
    assert_string_equal(entry->excerpt + entry->mark_end, after);
    transcript_free(&transcript);
}

static void the_mark_is_on_its_text(void **state) {
    (void)state;
    expect_mark(remark_on("", "(", "G"), "(", "G");
    expect_mark(remark_on("\t(I\t", "fsh", " | 1)"), "fsh", " | 1)");
    expect_mark(remark_on("魚 e\u0301 ", "池e\u0301", ")"), "池e\u0301", ")");
    expect_mark(remark_on("\33[1;31m\xFF", "\33", "[0m"), "<U+001B>", "[0m");
    expect_mark(remark_on("(G g", "", ""), "", "");
}

static void each_part_is_found_whatever_it_holds(void **state) {
    (void)state;
    struct remark note = {.message = "see [here]", .file = "9 | c.scd", .position = {1, 2}};
    struct transcript transcript = transcript_of(&(struct diagnostic){
        DIAG_LIMIT, SEVERITY_WARNING, remark_on("a ", "b", ""), .notes = {&note, 1, 1}});
    const struct entry *entries = transcript.entries.items;
    assert_int_equal(transcript.entries.count, 2);
    assert_int_equal(transcript.warnings, 1);
    assert_int_equal(transcript.errors, 0);
    assert_string_equal(entries[0].place, "a: b.scd:7:3");
    assert_string_equal(entries[0].message, "it is [odd]: error: 1 | 2");
    assert_string_equal(entries[0].code, "limit");
    assert_string_equal(entries[0].line_number, "7");
    assert_int_equal(entries[1].kind, ENTRY_NOTE);
    assert_string_equal(entries[1].place, "9 | c.scd:1:2");
    assert_string_equal(entries[1].message, "see [here]");
    assert_string_equal(entries[1].line_number, "");
    transcript_free(&transcript);
}

static void a_text_that_is_cut_anywhere_is_read(void **state) {
    (void)state;
    char *text = text_of(
        &(struct diagnostic){DIAG_LIMIT, SEVERITY_ERROR, .remark = remark_on("魚", "b", "c")});
    for (size_t size = strlen(text); size > 0; size--) {
        text[size] = '\0';
        struct transcript transcript;
        assert_true(transcript_read(&transcript, text));
        assert_true(transcript.entries.count >= 1);
        transcript_free(&transcript);
    }
    free(text);
}

int main(void) {
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mark_is_on_its_text),
        cmocka_unit_test(each_part_is_found_whatever_it_holds),
        cmocka_unit_test(a_text_that_is_cut_anywhere_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
