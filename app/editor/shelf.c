#include "shelf.h"

#include "script/words.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

/* Thumbnails hold up the user's input for no longer than the first; past the second, a model goes without. */
static const Uint64 THUMBNAIL_BATCH_MS = 100;
static const Uint64 THUMBNAIL_PATIENCE_MS = 3000;

static size_t stem_length(const char *name) {
    return (size_t)(strrchr(name, '.') - name);
}

static bool same_stem(const folder_listing *listing, size_t index, size_t other) {
    if (other >= listing->count || listing->entries[other].is_folder)
        return false;
    const char *a = listing->entries[index].name;
    const char *b = listing->entries[other].name;
    return stem_length(a) == stem_length(b) && strncmp(a, b, stem_length(a)) == 0;
}

/* The extension shows only where a kit has one model in several formats. */
static char *label_of(const folder_listing *listing, size_t index) {
    const char *name = listing->entries[index].name;
    bool ambiguous = same_stem(listing, index, index - 1) || same_stem(listing, index, index + 1);
    return ambiguous ? strdup(name) : strndup(name, stem_length(name));
}

static void add_item(shelf *s, shelf_item item, bool needs_model) {
    if (item.label && (item.model || !needs_model)) {
        s->items[s->count++] = item;
        return;
    }
    free(item.label);
    free(item.model);
}

static void add_items(shelf *s, const folder_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        char path[PATH_CAPACITY];
        if (!listing->entries[i].is_folder && folder_join(path, s->folder, listing->entries[i].name))
            add_item(s, (shelf_item){.label = label_of(listing, i), .model = strdup(path)}, true);
    }
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++)
        add_item(s, (shelf_item){.label = strdup(document_shape_name(shape)), .shape = shape}, false);
}

bool shelf_fill(shelf *s, const char *folder) {
    shelf filled = {.free_draw = s->free_draw};
    folder_listing listing = {0};
    if (folder[0] && (!realpath(folder, filled.folder) || !folder_list(&listing, filled.folder)))
        return false;
    filled.items = calloc(listing.count + DOCUMENT_SHAPE_COUNT, sizeof *filled.items);
    if (filled.items) {
        add_items(&filled, &listing);
        shelf_free(s);
        *s = filled;
    }
    folder_listing_free(&listing);
    return filled.items != NULL;
}

void shelf_free(shelf *s) {
    for (size_t i = 0; i < s->count; i++) {
        free(s->items[i].label);
        free(s->items[i].model);
        glDeleteTextures(1, &s->items[i].thumbnail);
    }
    free(s->items);
    s->items = NULL;
    s->count = 0;
}

static const char *key_of(const shelf_item *item) {
    return item->model ? item->model : item->label;
}

document_alignment shelf_alignment(const shelf_item *item, const json_t *memory) {
    const char *name = json_string_value(json_object_get(json_object_get(memory, "alignment"), key_of(item)));
    for (size_t i = 0; name && i < words_alignment.count; i++)
        if (strcmp(name, word_of(&words_alignment, i)) == 0)
            return (document_alignment)i;
    return DOCUMENT_ALIGN_DEFAULT;
}

void shelf_set_alignment(const shelf_item *item, json_t *memory, document_alignment alignment) {
    if (!json_is_object(json_object_get(memory, "alignment")))
        (void)json_object_set_new(memory, "alignment", json_object());
    (void)json_object_set_new(json_object_get(memory, "alignment"), key_of(item),
                              json_string(word_of(&words_alignment, alignment)));
}

typedef struct sitting {
    Uint64 began;
    bool interrupted;
} sitting;

static bool may_go_on(void *user, const char *stage, double fraction) {
    sitting *s = user;
    Uint64 spent = SDL_GetTicks64() - s->began;
    (void)stage;
    (void)fraction;
    SDL_PumpEvents();
    s->interrupted |= spent > THUMBNAIL_BATCH_MS && SDL_HasEvents(SDL_QUIT, SDL_DROPCOMPLETE);
    return !s->interrupted && spent < THUMBNAIL_PATIENCE_MS;
}

static document *open_item(const shelf_item *item, sitting *s) {
    document_error error;
    if (item->model)
        return document_open(item->model, &(document_progress){may_go_on, s}, &error);
    document *doc = document_create();
    if (doc)
        (void)document_add(doc, 0, NULL, document_make_shape(doc, item->shape, NULL));
    return doc;
}

static void picture(shelf_item *item, renderer *r, int size) {
    sitting s = {.began = SDL_GetTicks64()};
    document *doc = open_item(item, &s);
    item->pictured = doc || !s.interrupted;
    if (doc) {
        item->thumbnail = renderer_thumbnail(r, doc, size);
        document_destroy(doc);
    }
}

bool shelf_picture_some(shelf *s, renderer *r, int size) {
    Uint64 deadline = SDL_GetTicks64() + THUMBNAIL_BATCH_MS;
    bool any = false;
    for (size_t i = 0; i < s->count && !(any && SDL_GetTicks64() > deadline); i++) {
        if (s->items[i].seen && !s->items[i].pictured) {
            picture(&s->items[i], r, size);
            any = true;
        }
    }
    return any;
}
