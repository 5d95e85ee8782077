/* A kit: the models in a folder and in all the folders below it. */
#ifndef EDITOR_SHELF_KIT_H
#define EDITOR_SHELF_KIT_H

#include "base/error.h"
#include "base/list.h"

enum {
    KIT_MOST_ENTRIES = 100000 /* files and folders of any kind */
};

typedef struct kit_model {
    char *path;   /* absolute */
    char *name;   /* without folders and file endings */
    int format;   /* its rank: where a kit has one model in several formats, the lowest is shown */
    char *place;  /* its folder, less any that is named after a format, such as "FBX format" */
    size_t group; /* counted from 1, and shared by the models of one name and place */
} kit_model;

typedef struct kit_folder {
    char *path;
    int depth;         /* 0 for the kit's own */
    size_t first, end; /* the models in it and below it */
} kit_folder;

typedef struct kit {
    LIST(kit_model) models;
    LIST(kit_folder) folders; /* parents first; only the first may be without models */
    LIST(size_t) by_name;     /* indices of the models: by name, then by place, then by format */
} kit;

/* Reads names only, and opens no model. Hidden files and folders are left out. */
bool kit_scan(kit *k, const char *folder, document_error *error);
void kit_free(kit *k);

static inline const char *kit_path(const kit *k) {
    return k->folders.items[0].path;
}

/* "wall" for kit/wall.glb and for kit/wall.gltf.glb. To be freed; NULL if memory runs out. */
char *kit_model_name(const char *path);

#endif
