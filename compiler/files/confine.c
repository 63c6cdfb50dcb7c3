#include "compiler/files/confine.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Whether `path` is `folder` or lies below it. Both are as realpath gives them. */
static bool lies_in(const char *path, const char *folder) {
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, size) == 0 && (path[size] == '/' || path[size] == '\0');
}

static bool is_dots(const char *step, size_t size) {
    return size <= 2 && strspn(step, ".") >= size;
}

/* Resolves the path one step at a time, since a step that fails outside must look the same as one
 * that succeeds there. */
bool confine_allows(const char *folder, const char *path) {
    char prefix[PATH_MAX];
    char reached[PATH_MAX];
    if (strlen(path) >= sizeof prefix || realpath(*path == '/' ? "/" : ".", reached) == NULL) {
        return false;
    }
    bool inside = lies_in(reached, folder);
    for (size_t at = strspn(path, "/"); path[at] != '\0'; at += strspn(path + at, "/")) {
        size_t size = strcspn(path + at, "/");
        bool has_name = !is_dots(path + at, size);
        at += size;
        memcpy(prefix, path, at);
        prefix[at] = '\0';
        if (realpath(prefix, reached) == NULL) {
            struct stat dangling_link;
            return inside && lstat(prefix, &dangling_link) != 0;
        }
        inside = lies_in(reached, folder);
        if (has_name && !inside && !lies_in(folder, reached)) {
            return false;
        }
    }
    return inside;
}
