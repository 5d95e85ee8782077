#include "shelf/kit.h"

#include "base/file.h"
#include "document/document.h"
#include "folder.h"

#include <ctype.h>
#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

char *kit_model_name(const char *path) {
    char *name = strdup(path_name(path));
    while (name && document_can_open(name) && strrchr(name, '.') != name)
        *strrchr(name, '.') = '\0';
    return name;
}

/* In order of preference: glTF needs no importer. */
static const char *const FORMATS[] = {".glb", ".gltf", ".fbx", ".obj", ".dae", ".ply", ".stl"};
enum {
    FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS
};

static int format_of(const char *path) {
    int rank = 0;
    while (rank < FORMAT_COUNT && !path_has_extension(path, FORMATS[rank]))
        rank++;
    return rank;
}

/* Whether a folder's name starts with a format's, as a word of its own. */
static bool names_format(const char *folder) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        size_t length = strlen(FORMATS[i] + 1);
        if (strncasecmp(folder, FORMATS[i] + 1, length) == 0 && !isalpha((unsigned char)folder[length]))
            return true;
    }
    return false;
}

static char *place_of(const char *path) {
    char *place = calloc(strlen(path) + 1, 1);
    for (const char *slash; place && (slash = strchr(path, '/')); path = slash + 1)
        if (!names_format(path))
            (void)strncat(place, path, (size_t)(slash + 1 - path));
    return place;
}

/* Whatever the case, and with "wall2" before "wall10". */
static int compare_names(const char *a, const char *b) {
    while (*a && *b) {
        size_t digits = strspn(a, "0123456789"), other_digits = strspn(b, "0123456789");
        if (digits && other_digits && digits != other_digits)
            return digits < other_digits ? -1 : 1;
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            break;
        a++, b++;
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return compare_names((*a)->fts_name, (*b)->fts_name);
}

static int compare_models(const void *left, const void *right, void *models) {
    const kit_model *a = (const kit_model *)models + *(const size_t *)left;
    const kit_model *b = (const kit_model *)models + *(const size_t *)right;
    int order = compare_names(a->name, b->name);
    if (!order)
        order = strcmp(a->place, b->place);
    if (!order)
        order = a->format - b->format;
    return order ? order : strcmp(a->path, b->path);
}

static bool sort_by_name(kit *k) {
    for (size_t i = 0; i < k->models.count; i++)
        if (!LIST_PUSH(k->by_name, i))
            return false;
    if (k->by_name.count)
        qsort_r(k->by_name.items, k->by_name.count, sizeof(size_t), compare_models, k->models.items);
    const kit_model *previous = NULL;
    for (size_t i = 0; i < k->by_name.count; i++) {
        kit_model *model = &k->models.items[k->by_name.items[i]];
        bool same = previous && compare_names(previous->name, model->name) == 0 &&
                    strcmp(previous->place, model->place) == 0;
        model->group = same ? previous->group : i + 1;
        previous = model;
    }
    return true;
}

static bool add_model(kit *k, const char *path) {
    kit_model model = {.path = strdup(path),
                       .name = kit_model_name(path),
                       .format = format_of(path),
                       .place = place_of(path)};
    if (model.path && model.name && model.place && LIST_PUSH(k->models, model))
        return true;
    free(model.path);
    free(model.name);
    free(model.place);
    return false;
}

static bool enter_folder(kit *k, FTSENT *entry) {
    kit_folder folder = {strdup(entry->fts_path), entry->fts_level, k->models.count, k->models.count};
    if (folder.path && LIST_PUSH(k->folders, folder)) {
        entry->fts_number = (long)k->folders.count;
        return true;
    }
    free(folder.path);
    return false;
}

/* A folder without models is the last in the list by now, since all below it were dropped too. */
static void leave_folder(kit *k, const FTSENT *entry) {
    kit_folder *folder = &k->folders.items[entry->fts_number - 1];
    folder->end = k->models.count;
    if (folder->first == folder->end && folder->depth > 0) {
        free(folder->path);
        k->folders.count--;
    }
}

/* False if memory runs out. A link back to a folder above is neither FTS_D nor FTS_F, and so is passed over.
 */
static bool take_entry(kit *k, FTS *walk, FTSENT *entry) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.')
        (void)fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_D)
        return enter_folder(k, entry);
    else if (entry->fts_number)
        leave_folder(k, entry);
    else if (entry->fts_info == FTS_F && document_can_open(entry->fts_name))
        return add_model(k, entry->fts_path);
    return true;
}

static bool take_entries(kit *k, FTS *walk, document_error *error) {
    size_t count = 0;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level == 0 && entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            return document_fail(error, "%s", strerror(entry->fts_errno ? entry->fts_errno : ENOTDIR));
        if (++count > KIT_MOST_ENTRIES)
            return document_fail(error, "a kit has at most %d files and folders", KIT_MOST_ENTRIES);
        if (!take_entry(k, walk, entry))
            return document_fail_memory(error);
    }
    return (k->folders.count && sort_by_name(k)) || document_fail_memory(error);
}

bool kit_scan(kit *k, const char *folder, document_error *error) {
    *k = (kit){0};
    char root[PATH_CAPACITY];
    FTS *walk =
        realpath(folder, root) ? fts_open((char *[]){root, NULL}, FTS_LOGICAL, compare_entries) : NULL;
    bool done = walk ? take_entries(k, walk, error) : document_fail(error, "%s", strerror(errno));
    if (walk)
        (void)fts_close(walk);
    if (!done)
        kit_free(k);
    return done || document_fail_in(error, "%s", folder);
}

void kit_free(kit *k) {
    for (size_t i = 0; i < k->models.count; i++) {
        free(k->models.items[i].path);
        free(k->models.items[i].name);
        free(k->models.items[i].place);
    }
    for (size_t i = 0; i < k->folders.count; i++)
        free(k->folders.items[i].path);
    free(k->models.items);
    free(k->folders.items);
    free(k->by_name.items);
    *k = (kit){0};
}
