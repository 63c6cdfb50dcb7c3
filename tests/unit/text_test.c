/* Users' text stays text, in a terminal and in JSON. */
#include "common/array.h"
#include "common/text.h"
#include "tests/support/check.h"

#include <string.h>

static const struct {
    const char *text, *plain, *json;
} CASES[] = {
    {"étang 魚 🐟", "étang 魚 🐟", "\"étang 魚 🐟\""},
    {"a\"b\\c", "a\"b\\c", "\"a\\\"b\\\\c\""},
    {"\x1b[2J\n", "<U+001B>[2J<U+000A>", "\"\\u001b[2J\\u000a\""},
    {"###[error] #[", "###<U+005B>error] #[", "\"###\\u005berror] #[\""},
    {"#\xc2\xad#[", "#\xc2\xad#<U+005B>", "\"#\xc2\xad#\\u005b\""}, /* a soft hyphen */
    {"\xc2\x9b", "<U+009B>", "\"\\u009b\""},
    {"\xe2\x80\xa8", "<U+2028>", "\"\\u2028\""},
    {"\xff.\xe9", "<FF>.<E9>", "\"\\ufffd.\\ufffd\""},
    {"\xc0\xaf", "<C0><AF>", "\"\\ufffd\\ufffd\""},                /* an overlong slash */
    {"\xed\xa0\x80", "<ED><A0><80>", "\"\\ufffd\\ufffd\\ufffd\""}, /* a surrogate */
    {"\xf4\x90\x80\x80", "<F4><90><80><80>", "\"\\ufffd\\ufffd\\ufffd\\ufffd\""}, /* too large */
};

static void controls_and_stray_bytes_are_spelt_out(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char written[64];
        FILE *stream = fmemopen(written, sizeof written, "w");
        text_write_plain(stream, CASES[i].text, strlen(CASES[i].text));
        fclose(stream);
        assert_string_equal(written, CASES[i].plain);
        stream = fmemopen(written, sizeof written, "w");
        text_write_json(stream, CASES[i].text);
        fclose(stream);
        assert_string_equal(written, CASES[i].json);
    }
}

static void no_line_starts_with_two_colons(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"::warning::a", "<U+003A>:warning::a"},
                                           {" \xc2\xa0::a", " \xc2\xa0<U+003A>:a"},
                                           {"\t::a", "<U+0009>::a"},
                                           {":", "<U+003A>"},
                                           {":a::", ":a::"},
                                           {"", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char written[64] = "";
        FILE *stream = fmemopen(written, sizeof written, "w");
        text_write_line_start(stream, cases[i][0]);
        fclose(stream);
        assert_string_equal(written, cases[i][1]);
    }
}

int main(void) {
    text_init();
    const struct CMUnitTest tests[] = {cmocka_unit_test(controls_and_stray_bytes_are_spelt_out),
                                       cmocka_unit_test(no_line_starts_with_two_colons)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
