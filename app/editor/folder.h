/* Folders and paths, for the file dialog, the shelf and recovery. */
#ifndef EDITOR_FOLDER_H
#define EDITOR_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

enum {
    PATH_CAPACITY = 4096
};

typedef struct folder_entry {
    char *name;
    bool is_folder;
} folder_entry;

typedef struct folder_listing {
    folder_entry *entries;
    size_t count;
} folder_listing;

/* Replaces `listing` with the subfolders of `path`, then its model files, each sorted by name.
   Hidden entries are left out. On failure the listing is empty and errno says why. */
bool folder_list(folder_listing *listing, const char *path);
void folder_listing_free(folder_listing *listing);

/* `name` as seen from `folder`: itself if absolute, below the home folder if it starts with "~/".
   False if the result is too long. */
bool folder_join(char out[PATH_CAPACITY], const char *folder, const char *name);

/* The folder that holds `path`, absolute where it exists. */
void folder_of(char out[PATH_CAPACITY], const char *path);

bool folder_exists(const char *path);

/* Makes the folder and those above it. */
bool folder_make(const char *path);

/* Removes the folder with all that is in it, following no links. */
void folder_remove(const char *path);

#endif
