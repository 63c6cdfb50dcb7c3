#include "compiler/diagnostics/reporter.h"

#include "common/text.h"
#include "compiler/diagnostics/formats.h"

#include <limits.h>
#include <string.h>

const struct diagnostic_info diagnostic_table[DIAG_CODE_COUNT] = {
#define X(name, code, severity, summary, leniency) {code, SEVERITY_##severity, summary, leniency},
    DIAGNOSTICS(X)
#undef X
};

static bool speaks_to_people(const struct reporter *reporter) {
    return reporter->format == REPORT_TEXT || reporter->format == REPORT_GITHUB;
}

void reporter_begin(struct reporter *reporter) {
    if (reporter->format == REPORT_SARIF) {
        print_sarif_opening(reporter->machine);
    }
}

static void print(void *context, const struct diagnostic *diagnostic) {
    struct reporter *reporter = context;
    if (speaks_to_people(reporter)) {
        print_for_people(reporter->text, diagnostic, reporter->color);
    }
    if (reporter->format == REPORT_JSON) {
        print_json(reporter->machine, diagnostic);
    } else if (reporter->format == REPORT_GITHUB) {
        print_github(reporter->machine, diagnostic);
    } else if (reporter->format == REPORT_SARIF) {
        print_sarif_result(reporter->machine, diagnostic,
                           reporter->errors + reporter->warnings == 0);
    }
    ++*(diagnostic->severity == SEVERITY_ERROR ? &reporter->errors : &reporter->warnings);
}

struct diagnostic_sink reporter_sink(struct reporter *reporter) {
    return (struct diagnostic_sink){print, reporter};
}

void reporter_cut_short(struct reporter *reporter, const char *file) {
    fputs("scenec: too many errors in ", reporter->text);
    text_write_plain(reporter->text, file, strlen(file));
    fputs("; --max-errors 0 shows them all\n", reporter->text);
}

void reporter_trouble(struct reporter *reporter, const char *format, ...) {
    char message[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fputs("scenec: error: ", reporter->text);
    text_write_plain(reporter->text, message, strlen(message));
    putc('\n', reporter->text);
    reporter->troubled = true;
}

void reporter_end(struct reporter *reporter, size_t file_count) {
    if (reporter->format == REPORT_SARIF) {
        print_sarif_closing(reporter->machine, !reporter->troubled);
    }
    if (file_count > 1 && speaks_to_people(reporter)) {
        fprintf(reporter->text, "%zu files checked: %zu error%s, %zu warning%s%s\n", file_count,
                reporter->errors, reporter->errors == 1 ? "" : "s", reporter->warnings,
                reporter->warnings == 1 ? "" : "s",
                reporter->troubled ? "; some could not be checked" : "");
    }
}
