#include "shelf/shelf.h"

#include "script/words.h"

#include <stdlib.h>
#include <string.h>

/* ---- What is shown ---- */

static void show(shelf *s, const char *key, const char *name) {
    (void)LIST_PUSH(s->shown, ((shelf_piece){key, name}));
}

/* Whether each word of the search is somewhere in `text`. */
static bool matches(const shelf *s, const char *text) {
    char words[sizeof s->search], *rest = NULL;
    memcpy(words, s->search, sizeof words);
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (!strcasestr(text, word))
            return false;
    return true;
}

static bool is_searching(const shelf *s) {
    return s->search[strspn(s->search, " ")] != '\0';
}

/* A search sees the path from the kit's own name on. Of one model, only the best format is shown. */
static void show_folder(shelf *s, const kit *k, const kit_folder *folder) {
    size_t skipped = (size_t)(strrchr(kit_path(k), '/') - kit_path(k));
    const kit_model *last = NULL;
    for (size_t i = 0; i < k->by_name.count; i++) {
        size_t index = k->by_name.items[i];
        const kit_model *model = &k->models.items[index];
        bool outdone = last && last->group == model->group && last->format < model->format;
        if (index >= folder->first && index < folder->end && !outdone && matches(s, model->path + skipped)) {
            show(s, model->path, model->name);
            last = model;
        }
    }
}

static void show_shapes(shelf *s) {
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++)
        if (matches(s, document_shape_name(shape)))
            show(s, document_shape_name(shape), document_shape_name(shape));
}

static void show_all(shelf *s) {
    for (const kit *k = s->kits.items; k && k < s->kits.items + s->kits.count; k++)
        show_folder(s, k, k->folders.items);
    show_shapes(s);
}

/* Its key is NULL if the shelf has no such piece. */
static shelf_piece find_piece(const shelf *s, const char *key) {
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++)
        if (strcmp(key, document_shape_name(shape)) == 0)
            return (shelf_piece){document_shape_name(shape), document_shape_name(shape)};
    for (const kit *k = s->kits.items; k && k < s->kits.items + s->kits.count; k++)
        for (size_t i = 0; i < k->models.count; i++)
            if (strcmp(key, k->models.items[i].path) == 0)
                return (shelf_piece){k->models.items[i].path, k->models.items[i].name};
    return (shelf_piece){0};
}

static void show_recent(shelf *s) {
    const json_t *recent = json_object_get(s->memory, "recent");
    for (size_t i = 0; i < json_array_size(recent) && i < SHELF_MOST_RECENT; i++) {
        const char *key = json_string_value(json_array_get(recent, i));
        shelf_piece piece = find_piece(s, key ? key : "");
        if (piece.key)
            show(s, piece.key, piece.name);
    }
}

/* False if no kit has that folder any more. */
static bool show_open_folder(shelf *s) {
    for (const kit *k = s->kits.items; k && k < s->kits.items + s->kits.count; k++)
        for (size_t i = 0; i < k->folders.count; i++)
            if (strcmp(k->folders.items[i].path, s->folder) == 0) {
                show_folder(s, k, &k->folders.items[i]);
                return true;
            }
    return false;
}

void shelf_refresh(shelf *s) {
    s->shown.count = 0;
    if (s->page == SHELF_ALL || is_searching(s)) {
        show_all(s);
    } else if (s->page == SHELF_RECENT) {
        show_recent(s);
    } else if (s->page == SHELF_SHAPES) {
        show_shapes(s);
    } else if (!show_open_folder(s)) {
        s->page = SHELF_ALL;
        show_all(s);
    }
}

void shelf_open(shelf *s, shelf_page page, const char *folder) {
    s->page = page;
    s->search[0] = '\0';
    (void)snprintf(s->folder, sizeof s->folder, "%s", page == SHELF_FOLDER ? folder : "");
    shelf_refresh(s);
}

/* ---- Kits ---- */

const kit *shelf_add_kit(shelf *s, const char *folder, document_error *error) {
    kit scanned;
    if (!(LIST_RESERVE(s->kits, 1) || document_fail_memory(error)) || !kit_scan(&scanned, folder, error))
        return NULL;
    size_t place = 0;
    while (place < s->kits.count && strcmp(kit_path(&s->kits.items[place]), kit_path(&scanned)) != 0)
        place++;
    if (place < s->kits.count)
        kit_free(&s->kits.items[place]);
    else
        s->kits.count++;
    s->kits.items[place] = scanned;
    shelf_refresh(s);
    return &s->kits.items[place];
}

void shelf_remove_kit(shelf *s, size_t index) {
    kit *removed = &s->kits.items[index];
    kit_free(removed);
    memmove(removed, removed + 1, (--s->kits.count - index) * sizeof *removed);
    shelf_refresh(s);
}

void shelf_free(shelf *s) {
    for (size_t i = 0; i < s->kits.count; i++)
        kit_free(&s->kits.items[i]);
    free(s->kits.items);
    free(s->shown.items);
    *s = (shelf){0};
}

const char *shelf_current_folder(const shelf *s) {
    if (s->page == SHELF_FOLDER)
        return s->folder;
    return s->kits.count ? kit_path(s->kits.items) : NULL;
}

/* ---- The held piece ---- */

/* What is shown stays as it is, so that no tile moves from under the pointer. */
static void note_recent(shelf *s) {
    const json_t *before = json_object_get(s->memory, "recent");
    json_t *recent = json_pack("[s]", s->held);
    for (size_t i = 0; i < json_array_size(before) && json_array_size(recent) < SHELF_MOST_RECENT; i++)
        if (!json_equal(json_array_get(before, i), json_array_get(recent, 0)))
            (void)json_array_append(recent, json_array_get(before, i));
    (void)json_object_set_new(s->memory, "recent", recent);
}

void shelf_hold(shelf *s, const char *key) {
    char *name = kit_model_name(key);
    (void)snprintf(s->held_name, sizeof s->held_name, "%s", name ? name : "");
    (void)snprintf(s->held, sizeof s->held, "%s", key);
    free(name);
    s->copied = 0;
    note_recent(s);
}

/* "wall" names "wall" and "wall 12". */
static bool is_named_after(const char *name, const char *piece) {
    size_t length = strlen(piece);
    if (strncmp(name, piece, length) != 0)
        return false;
    const char *rest = name + length;
    return !*rest || (*rest == ' ' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

const char *shelf_find_named(const shelf *s, const char *name) {
    for (const kit *k = s->kits.items; k && k < s->kits.items + s->kits.count; k++)
        for (size_t i = 0; i < k->by_name.count; i++)
            if (is_named_after(name, k->models.items[k->by_name.items[i]].name))
                return k->models.items[k->by_name.items[i]].path;
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++)
        if (is_named_after(name, document_shape_name(shape)))
            return document_shape_name(shape);
    return NULL;
}

session_asset shelf_asset_of(const char *key) {
    for (document_shape shape = 0; shape < DOCUMENT_SHAPE_COUNT; shape++)
        if (strcmp(key, document_shape_name(shape)) == 0)
            return (session_asset){.shape = shape};
    return (session_asset){.model = key};
}

bool shelf_held_asset(const shelf *s, session_asset *asset) {
    *asset = shelf_asset_of(s->held);
    asset->name = s->held_name;
    asset->alignment = shelf_alignment(s);
    return s->held[0] != '\0';
}

document_alignment shelf_alignment(const shelf *s) {
    const char *name = json_string_value(json_object_get(json_object_get(s->memory, "alignment"), s->held));
    for (size_t i = 0; name && i < words_alignment.count; i++)
        if (strcmp(name, word_of(&words_alignment, i)) == 0)
            return (document_alignment)i;
    return DOCUMENT_ALIGN_DEFAULT;
}

void shelf_set_alignment(shelf *s, document_alignment alignment) {
    if (!json_is_object(json_object_get(s->memory, "alignment")))
        (void)json_object_set_new(s->memory, "alignment", json_object());
    (void)json_object_set_new(json_object_get(s->memory, "alignment"), s->held,
                              json_string(word_of(&words_alignment, alignment)));
}
