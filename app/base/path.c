#include "base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static char *concatenate(const char *first, size_t length, const char *second) {
    size_t rest = strlen(second) + 1;
    char *text = malloc(length + rest);
    if (text) {
        memcpy(text, first, length);
        memcpy(text + length, second, rest);
    }
    return text;
}

static char *inside(const char *folder, const char *name) {
    char *slashed = concatenate(folder, strlen(folder), strcmp(folder, "/") == 0 ? "" : "/");
    char *path = slashed ? path_beside(slashed, name) : NULL;
    free(slashed);
    return path;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_name_any(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return path_name(backslash ? backslash + 1 : path);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

char *path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return concatenate(name, dot && dot != name ? (size_t)(dot - name) : strlen(name), "");
}

char *path_beside(const char *path, const char *name) {
    return concatenate(path, (size_t)(path_name(path) - path), name);
}

/* Respells the last part of `path` as its folder has it. False if the folder has nothing like it. */
static bool match_name(char *path) {
    char *name = path + (path_name(path) - path);
    char *folder = path_beside(path, ".");
    DIR *listing = folder ? opendir(folder) : NULL;
    const struct dirent *entry = listing ? readdir(listing) : NULL;
    while (entry && strcasecmp(entry->d_name, name) != 0)
        entry = readdir(listing);
    bool found = entry != NULL;
    if (found)
        memcpy(name, entry->d_name, strlen(name) + 1);
    if (listing)
        (void)closedir(listing);
    free(folder);
    return found;
}

static void match_case(char *path) {
    bool found = true;
    for (char *end = path; found && *end;) {
        end += 1 + strcspn(end + 1, "/");
        char separator = *end;
        *end = 0;
        found = access(path, F_OK) == 0 || match_name(path);
        *end = separator;
    }
}

char *path_resolve(const char *from, const char *reference) {
    char *path = path_beside(reference[0] == '/' ? "" : from, reference);
    if (!path || access(path, F_OK) == 0)
        return path;
    for (char *c = path + strlen(path) - strlen(reference); *c; c++)
        if (*c == '\\')
            *c = '/';
    match_case(path);
    return path;
}

char *path_from_root(const char *path) {
    char *here = path[0] == '/' ? NULL : realpath(".", NULL);
    char *whole = here ? inside(here, path) : strdup(path);
    free(here);
    return whole;
}

/* `path` with the links resolved in its first `length` bytes, which name a folder. NULL if there is no such.
 */
static char *resolve_start(const char *path, size_t length) {
    char *folder = concatenate(path, length, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    char *whole = real ? inside(real, path + length) : NULL;
    free(real);
    free(folder);
    return whole;
}

char *path_absolute(const char *path) {
    char *absolute = resolve_start(path, (size_t)(path_name(path) - path));
    return absolute ? absolute : path_from_root(path);
}

/* Goes by the names alone, and sets how many folders the way climbs. */
static char *way_between(const char *from, const char *to, size_t *ups) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    *ups = 0;
    for (const char *c = from + shared; *c; c++)
        *ups += *c == '/';
    size_t rest = strlen(to + shared) + 1;
    char *path = malloc(*ups * 3 + rest);
    if (!path)
        return NULL;
    for (size_t i = 0; i < *ups * 3; i++)
        path[i] = i % 3 == 2 ? '/' : '.';
    memcpy(path + *ups * 3, to + shared, rest);
    return path;
}

/* Whether `path`, which ends in a slash, is a folder that ".." leaves by the way it was entered. */
static bool is_plain_folder(const char *path, size_t length) {
    char *folder = length > 1 ? strndup(path, length - 1) : NULL;
    struct stat status;
    bool plain = folder && strcmp(path_name(folder), "..") != 0 && lstat(folder, &status) == 0 &&
                 S_ISDIR(status.st_mode);
    free(folder);
    return plain;
}

/* Takes each "./", doubled slash and "folder/../" out of a path from the root. */
static void drop_empty_steps(char *path) {
    size_t length = 1;
    for (const char *in = path + 1; *in;) {
        size_t step = strcspn(in, "/");
        step += in[step] == '/';
        if (strncmp(in, "../", 3) == 0 && is_plain_folder(path, length)) {
            for (length--; path[length - 1] != '/';)
                length--;
        } else if (*in != '/' && strncmp(in, "./", 2) != 0) {
            memmove(path + length, in, step);
            length += step;
        }
        in += step;
    }
    path[length] = 0;
}

char *path_relative(const char *from, const char *to) {
    char *named = *to == '/' ? strdup(to) : NULL, *best = NULL;
    if (!named)
        return NULL;
    drop_empty_steps(named);
    size_t fewest = SIZE_MAX;
    /* Every start of the path may be resolved, and the rest kept as it is. A ".." in the rest would climb out
     * of where a link leads, so such a way is taken only if none other exists. */
    for (const char *slash = strchr(named, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t ups = 0;
        char *target = resolve_start(named, (size_t)(slash + 1 - named));
        char *way = target ? way_between(from, target, &ups) : NULL;
        ups = strstr(slash, "/../") ? SIZE_MAX : ups;
        if (way && (ups < fewest || fewest == SIZE_MAX)) {
            free(best);
            best = way;
            fewest = ups;
        } else {
            free(way);
        }
        free(target);
    }
    free(named);
    return best;
}
