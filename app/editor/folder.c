#include "folder.h"

#include "base/file.h"
#include "document/document.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path) {
    char above[PATH_CAPACITY];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        (void)mkdir(above, 0700);
    }
    return mkdir(path, 0700) == 0 || folder_exists(path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void folder_remove(const char *path) {
    (void)nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool folder_join(char out[PATH_CAPACITY], const char *folder, const char *name) {
    const char *home = getenv("HOME");
    if (home && name[0] == '~' && (name[1] == '/' || name[1] == '\0')) {
        folder = home;
        name += name[1] ? 2 : 1;
    } else if (name[0] == '/') {
        folder = "";
        name++;
    }
    return snprintf(out, PATH_CAPACITY, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name) <
           PATH_CAPACITY;
}

void folder_of(char out[PATH_CAPACITY], const char *path) {
    int length = (int)(path_name(path) - path);
    (void)snprintf(out, PATH_CAPACITY, "%.*s.", length, path);
    char *resolved = realpath(out, NULL);
    if (resolved)
        (void)snprintf(out, PATH_CAPACITY, "%s", resolved);
    free(resolved);
}

static int compare_entries(const void *left, const void *right) {
    const folder_entry *a = left;
    const folder_entry *b = right;
    if (a->is_folder != b->is_folder)
        return a->is_folder ? -1 : 1;
    int order = strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void keep_if_listed(folder_listing *listing, const char *folder, const char *name) {
    char path[PATH_CAPACITY];
    if (name[0] == '.' || !folder_join(path, folder, name))
        return;
    bool is_folder = folder_exists(path);
    char *copy = is_folder || document_can_open(name) ? strdup(name) : NULL;
    if (copy)
        listing->entries[listing->count++] = (folder_entry){copy, is_folder};
}

bool folder_list(folder_listing *listing, const char *path) {
    folder_listing_free(listing);
    struct dirent **found = NULL;
    int count = scandir(path, &found, NULL, NULL);
    if (count < 0)
        return false;
    listing->entries = calloc((size_t)count + 1, sizeof *listing->entries);
    for (int i = 0; i < count; i++) {
        if (listing->entries)
            keep_if_listed(listing, path, found[i]->d_name);
        free(found[i]);
    }
    free((void *)found);
    if (listing->entries)
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    return listing->entries != NULL;
}

void folder_listing_free(folder_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i].name);
    free(listing->entries);
    *listing = (folder_listing){0};
}
