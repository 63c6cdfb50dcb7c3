/* However the program ends, an unfinished output leaves nothing behind. */
#include "common/array.h"
#include "common/output.h"
#include "tests/support/check.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_WRITE = 3,
    LIBRARY_STATUS = 4
};

static void open_output(struct output *output) {
    if (!output_open(output, "out")) {
        _exit(CANNOT_WRITE);
    }
}

/* Runs `body` in a child, in a folder that it must leave empty, and gives the wait status. */
static int run_in_folder(void (*body)(int), int argument) {
    char folder[] = "/tmp/output_test.XXXXXX";
    assert_non_null(mkdtemp(folder));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_DUMPABLE, 0); /* no core file */
        for (int number = 1; number < NSIG; number++) {
            signal(number, SIG_DFL); /* cmocka handles some */
        }
        if (chdir(folder) == 0) {
            body(argument);
        }
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    CHECK(rmdir(folder) == 0, "a file is left in %s, after %d", folder, argument);
    return status;
}

static void raise_while_writing(int signal_number) {
    struct output output;
    open_output(&output);
    raise(signal_number);
}

static void every_fatal_signal_removes_the_file_and_still_kills(void **state) {
    (void)state;
    const int fatal[] = {SIGHUP,  SIGINT,    SIGQUIT, SIGILL,  SIGTRAP,  SIGABRT, SIGBUS,  SIGFPE,
                         SIGUSR1, SIGSEGV,   SIGUSR2, SIGPIPE, SIGALRM,  SIGTERM, SIGXCPU, SIGSYS,
                         SIGPROF, SIGVTALRM, SIGIO,   SIGPWR,  SIGRTMIN, SIGRTMAX};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        int status = run_in_folder(raise_while_writing, fatal[i]);
        assert_true(WIFSIGNALED(status));
        assert_int_equal(WTERMSIG(status), fatal[i]);
    }
}

static void exit_while_writing(int status) {
    struct output output;
    open_output(&output);
    exit(status);
}

static void exit_removes_the_file(void **state) {
    (void)state;
    assert_int_equal(run_in_folder(exit_while_writing, LIBRARY_STATUS),
                     W_EXITCODE(LIBRARY_STATUS, 0));
}

static void finish_after_signal(int signal_number) {
    signal(SIGHUP, SIG_IGN); /* as under nohup */
    struct output output;
    open_output(&output);
    raise(signal_number);
    _exit(output_commit(&output) && unlink("out") == 0 ? 0 : CANNOT_WRITE);
}

static void a_harmless_or_ignored_signal_spares_the_file(void **state) {
    (void)state;
    const int harmless[] = {SIGHUP, SIGCHLD, SIGCONT, SIGURG, SIGWINCH, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        assert_int_equal(run_in_folder(finish_after_signal, harmless[i]), 0);
    }
}

static void *start_files_for_ever(void *unused) {
    for (;;) {
        struct output output;
        open_output(&output);
        output_discard(&output);
    }
    return unused;
}

static void raise_beside_writers(int microseconds) {
    pthread_t threads[2];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_create(&threads[i], NULL, start_files_for_ever, NULL);
    }
    usleep((useconds_t)microseconds);
    raise(SIGQUIT);
}

static void no_other_thread_starts_a_file_as_the_program_ends(void **state) {
    (void)state;
    for (int microseconds = 500; microseconds < 1500; microseconds += 10) {
        assert_int_equal(WTERMSIG(run_in_folder(raise_beside_writers, microseconds)), SIGQUIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fatal_signal_removes_the_file_and_still_kills),
        cmocka_unit_test(exit_removes_the_file),
        cmocka_unit_test(a_harmless_or_ignored_signal_spares_the_file),
        cmocka_unit_test(no_other_thread_starts_a_file_as_the_program_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
