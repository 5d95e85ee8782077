#include "base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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

char *path_absolute(const char *path) {
    char *folder = path_beside(path, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    char *here = real || path[0] == '/' ? NULL : realpath(".", NULL);
    char *absolute = real ? inside(real, path_name(path)) : here ? inside(here, path) : strdup(path);
    free(here);
    free(real);
    free(folder);
    return absolute;
}

char *path_relative(const char *from, const char *to) {
    size_t shared = 0, ups = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    for (const char *c = from + shared; *c; c++)
        ups += *c == '/';
    size_t rest = strlen(to + shared) + 1;
    char *path = malloc(ups * 3 + rest);
    if (!path)
        return NULL;
    for (size_t i = 0; i < ups * 3; i++)
        path[i] = i % 3 == 2 ? '/' : '.';
    memcpy(path + ups * 3, to + shared, rest);
    return path;
}
