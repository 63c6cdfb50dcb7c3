/* Lets LeakSanitizer check a program that loads an OpenGL driver. Unlike a suppression, nothing
 * here hides a leak of ours. */
#include <dlfcn.h>

/* Mesa keeps a few allocations in its globals, which pass for leaks once it is unloaded. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* GCC 12's sanitizer guesses the size of a loaded library's thread-local block from its address,
 * and now and then crashes on a wrong guess. The block is scanned anyway, as an allocation. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): it chose the name */
const char *__asan_default_options(void);

const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
