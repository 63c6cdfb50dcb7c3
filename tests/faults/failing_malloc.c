/* Preloaded, this fails one allocation.
 *
 *   FAULT_AT=N    fail the Nth, and write a line to the file `fault-reached`
 *   FAULT_OWN=1   count only the program's own, and not those of libraries such as a GL driver */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <locale.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_long countdown;
static bool only_own;

__attribute__((constructor)) static void read_settings(void) {
    const char *at = getenv("FAULT_AT");
    only_own = getenv("FAULT_OWN") != NULL;
    countdown = at == NULL ? 0 : strtol(at, NULL, 10);
    unsetenv("FAULT_AT"); /* a program that this one runs is not under test */
}

static bool is_in_program(void *caller) {
    struct dl_find_object object;
    return _dl_find_object(caller, &object) == 0 && object.dlfo_link_map->l_name[0] == '\0';
}

static void disarm(void) {
    countdown = 0;
}

/* Nothing fails once the program has ended, where gcov writes its counts without checking. A
 * handler runs before gcov's only if it is registered after main has begun. */
static void disarm_at_exit(void *caller) {
    static atomic_flag registered = ATOMIC_FLAG_INIT;
    if (is_in_program(caller) && !atomic_flag_test_and_set(&registered)) {
        atexit(disarm);
    }
}

/* Of a long run from one place only the start counts: the OpenGL loader copies hundreds of names.
 */
static bool counts_as_own(void *caller) {
    static _Thread_local void *last_caller;
    static _Thread_local int repeats;
    if (!is_in_program(caller)) {
        return false;
    }
    repeats = caller == last_caller ? repeats + 1 : 0;
    last_caller = caller;
    return repeats < 8;
}

static bool must_fail(void *caller) {
    if (countdown > 0) {
        disarm_at_exit(caller);
    }
    if (countdown <= 0 || (only_own && !counts_as_own(caller)) || --countdown != 0) {
        return false;
    }
    int file = open("fault-reached", O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
    if (write(file, "\n", 1) != 1) {
        abort(); /* the sweep would end early */
    }
    close(file);
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
#define FAILING(name, parameters, ...)                                            \
    void *name parameters {                                                       \
        static __typeof__(name) *next;                                            \
        if (next == NULL) {                                                       \
            *(void **)&next = dlsym(RTLD_NEXT, #name);                            \
        }                                                                         \
        return must_fail(__builtin_return_address(0)) ? NULL : next(__VA_ARGS__); \
    }

FAILING(malloc, (size_t size), size)
FAILING(calloc, (size_t count, size_t size), count, size)
FAILING(realloc, (void *block, size_t size), block, size)
FAILING(reallocarray, (void *block, size_t count, size_t size), block, count, size)

/* glibc's setlocale leaks when an allocation fails, so under LeakSanitizer none fails there. */
char *setlocale(int category, const char *name) {
    __typeof__(setlocale) *next = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "setlocale");
    long held = dlsym(RTLD_DEFAULT, "__lsan_disable") == NULL ? 0 : atomic_exchange(&countdown, 0);
    char *result = next(category, name);
    countdown += held;
    return result;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
