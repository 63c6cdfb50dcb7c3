/* Mesa's drivers keep a few allocations in their globals. Once a driver is unloaded, LeakSanitizer
 * takes those for leaks, and cannot even name their library. Unloading nothing cures that, and
 * unlike a suppression it hides no leak of ours. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
