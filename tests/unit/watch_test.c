/* The file watcher. Each test runs twice: on this disk, and on a pretended network file system. A
 * save that is missed would wait for ever, so an alarm ends the program. */
#include "common/watch.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <ftw.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    ALARM_SECONDS = 300
};

static bool on_network;
static struct watch *watch;
static void (*when_idle)(void); /* runs once, as the watcher goes to sleep */
static int first_timeout;       /* of that sleep */

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): these replace libc's */
int statfs(const char *path, struct statfs *system) {
    (void)path;
    system->f_type = on_network ? NFS_SUPER_MAGIC : EXT4_SUPER_MAGIC;
    return 0;
}

int inotify_add_watch(int inotify, const char *path, uint32_t events) {
    return on_network ? 1 : (int)syscall(SYS_inotify_add_watch, inotify, path, events);
}

int poll(struct pollfd *sources, nfds_t count, int timeout) {
    void (*action)(void) = when_idle;
    when_idle = NULL;
    if (action != NULL) {
        first_timeout = timeout;
        action();
    }
    struct timespec time = {timeout / 1000, timeout % 1000 * 1000000L};
    return ppoll(sources, count, timeout < 0 ? NULL : &time, NULL);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void shell(const char *command) {
    assert_int_equal(system(command), 0); /* NOLINT(cert-env33-c): the commands are this file's */
}

static const char *next_command;

static void run_next_command(void) {
    shell(next_command);
}

static void cancel(void) {
    watch_cancel(watch);
}

/* The command runs once the watcher sleeps, which on a local disk must be with no timeout. */
static void assert_noticed(const char *command) {
    next_command = command;
    when_idle = run_next_command;
    assert_true(watch_wait(watch));
    assert_null(when_idle);
    assert_int_equal(first_timeout < 0, !on_network);
}

static void add(const char *path) {
    assert_true(watch_add(watch, path, NULL));
}

static int enter_scratch(void **state) {
    char folder[] = "/tmp/watch-test-XXXXXX";
    watch = watch_create();
    return watch == NULL || mkdtemp(folder) == NULL || chdir(folder) != 0 ||
           (*state = strdup(folder)) == NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int leave_scratch(void **state) {
    watch_destroy(watch);
    int failed = chdir("/") != 0 || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
    free(*state);
    return failed;
}

static void any_file_of_a_list_is_followed_through_each_kind_of_save(void **state) {
    (void)state;
    shell("mkdir far && echo 1 >a && echo 1 >b && ln b far/twin");
    add("a");
    add("b");
    assert_noticed("echo 22 >a");
    assert_noticed("echo 22 >far/twin");
    assert_noticed("echo 3 >new && mv new b");
    assert_noticed("mv a old && echo 4 >a");
    assert_noticed("rm b");
    assert_noticed("echo 5 >b");
}

static void a_file_is_awaited_in_folders_that_do_not_exist_yet(void **state) {
    (void)state;
    add("out/scenes/a");
    assert_noticed("mkdir -p out/scenes && echo 1 >out/scenes/a");
    int held = open("out/scenes", O_RDONLY | O_CLOEXEC); /* as by a shell that is in it */
    assert_noticed("rm out/scenes/a");
    assert_noticed("rmdir out/scenes && mkdir out/scenes && echo 2 >out/scenes/a");
    close(held);
    assert_noticed("mv out old && mkdir -p out/scenes && echo 3 >out/scenes/a");
}

static void every_link_on_the_way_is_followed(void **state) {
    (void)state;
    shell(
        "mkdir one two && echo 2 >two/a && ln -s one current && ln -s \"$PWD/current/a\" middle &&"
        "ln -s ../middle one/first");
    add("one/first");
    assert_noticed("echo 1 >one/a");
    assert_noticed("ln -sfn two current");
    assert_noticed("echo 22 >two/a");
    assert_noticed("ln -sf one/a middle");
}

static void a_loop_of_links_is_watched_until_it_is_mended(void **state) {
    (void)state;
    shell("ln -s a a");
    add("a");
    next_command = "rm a && echo 1 >a";
    when_idle = run_next_command;
    assert_true(watch_wait(watch));
    assert_null(when_idle);
}

static void a_save_before_the_file_is_added_is_not_missed(void **state) {
    (void)state;
    struct stat seen;
    shell("echo 1 >a");
    assert_int_equal(stat("a", &seen), 0);
    shell("echo 22 >a");
    assert_true(watch_add(watch, "a", &seen));
    assert_true(watch_wait(watch));
}

/* A watcher that had seen a change would sleep only until things settle. */
static void other_files_are_no_change(void **state) {
    (void)state;
    shell("echo 1 >a && echo 1 >dropped");
    add("dropped");
    assert_noticed("echo 22 >dropped");
    watch_clear(watch);
    add("a");
    add("absent");
    shell("echo 333 >dropped && echo 1 >neighbor && cat a >/dev/null");
    for (int round = 0; round < 2; round++) {
        when_idle = cancel;
        assert_false(watch_wait(watch));
        assert_int_equal(first_timeout < 0, !on_network);
    }
    assert_noticed("echo 22 >a");
}

static int writer;

static void finish_writing(void) {
    assert_int_equal(write(writer, "two", 3), 3);
    close(writer);
}

static int sleeps;

/* Four sleeps are far more than a closed file is given. */
static void dawdle(void) {
    when_idle = ++sleeps < 4 ? dawdle : finish_writing;
}

static void start_writing(void) {
    writer = open("a", O_WRONLY | O_CLOEXEC);
    assert_int_equal(write(writer, "one", 3), 3);
    when_idle = dawdle;
}

static void a_writer_is_given_time_to_close_its_file(void **state) {
    (void)state;
    if (on_network) {
        return; /* nothing tells of it there */
    }
    shell("echo 1 >a");
    add("a");
    when_idle = start_writing;
    assert_true(watch_wait(watch));
    assert_null(when_idle);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(any_file_of_a_list_is_followed_through_each_kind_of_save),
        IN_SCRATCH(a_file_is_awaited_in_folders_that_do_not_exist_yet),
        IN_SCRATCH(every_link_on_the_way_is_followed),
        IN_SCRATCH(a_loop_of_links_is_watched_until_it_is_mended),
        IN_SCRATCH(a_save_before_the_file_is_added_is_not_missed),
        IN_SCRATCH(other_files_are_no_change),
        IN_SCRATCH(a_writer_is_given_time_to_close_its_file),
    };
    alarm(ALARM_SECONDS);
    int failures = cmocka_run_group_tests_name("on a local disk", tests, NULL, NULL);
    on_network = true;
    return failures + cmocka_run_group_tests_name("on a network", tests, NULL, NULL);
}
