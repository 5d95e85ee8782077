#include "shelf/kits.h"

#include "base/file.h"
#include "files.h"

#include <stdlib.h>
#include <string.h>

json_t *kits_list(const editor *e, const char *from) {
    json_t *list = json_array();
    char *absolute = from ? path_absolute(from) : NULL;
    for (size_t i = 0; i < e->shelf.kits.count; i++) {
        const char *folder = kit_path(&e->shelf.kits.items[i]);
        char slashed[PATH_CAPACITY];
        char *relative =
            absolute && folder_join(slashed, folder, "") ? path_relative(absolute, slashed) : NULL;
        if (relative)
            folder = relative[0] ? relative : "./";
        (void)json_array_append_new(list, json_string(folder));
        free(relative);
    }
    free(absolute);
    return list;
}

static void remember(editor *e) {
    (void)json_object_set_new(e->shelf.memory, "kits", kits_list(e, NULL));
}

static const kit *add(editor *e, const char *folder) {
    document_error error;
    const kit *added = shelf_add_kit(&e->shelf, folder, &error);
    if (!added)
        editor_warn(e, "The kit %s", error.text);
    else if (!added->models.count)
        editor_warn(e, "There are no models in %s, or in the folders below it", kit_path(added));
    return added;
}

static void add_list(editor *e, const json_t *list, const char *from) {
    for (size_t i = 0; i < json_array_size(list) && i < OPTIONS_MOST_KITS; i++) {
        const char *named = json_string_value(json_array_get(list, i));
        char *folder = named && named[0] ? path_resolve(from, named) : NULL;
        if (folder)
            (void)add(e, folder);
        free(folder);
    }
}

void kits_use_list(editor *e, const json_t *list, const char *from) {
    while (e->shelf.kits.count)
        shelf_remove_kit(&e->shelf, e->shelf.kits.count - 1);
    add_list(e, list, from);
    for (size_t i = 0; i < e->options.asset_count; i++)
        (void)add(e, e->options.assets[i]);
    shelf_open(&e->shelf, SHELF_ALL, NULL);
    remember(e);
}

void kits_start(editor *e) {
    json_t *memory = preferences_of_host(e->preferences);
    e->shelf.memory = memory;
    if (e->options.asset_count) {
        kits_use_list(e, NULL, "");
        return;
    }
    /* Release 0.1.0 remembered one folder. */
    json_t *list = json_incref(json_object_get(memory, "kits"));
    if (!list)
        list = json_pack("[O*]", json_object_get(memory, "shelf_folder"));
    add_list(e, list, "");
    json_decref(list);
    shelf_refresh(&e->shelf);
}

void kits_add(editor *e, const char *folder) {
    const kit *added = add(e, folder);
    if (!added)
        return;
    shelf_open(&e->shelf, SHELF_FOLDER, kit_path(added));
    pictures_drop_stale(&e->pictures);
    remember(e);
}

void kits_remove(editor *e, size_t index) {
    shelf_remove_kit(&e->shelf, index);
    remember(e);
}

void kits_rescan(editor *e) {
    json_t *list = kits_list(e, NULL);
    add_list(e, list, "");
    json_decref(list);
    pictures_drop_stale(&e->pictures);
}

void kits_follow_hand(editor *e) {
    const session_asset *in_hand = session_held_asset(e->session);
    const document *doc = editor_document(e);
    document_identity copied = in_hand ? document_identity_of(doc, in_hand->copy_of) : 0;
    if (copied && copied != e->shelf.copied) {
        const char *key = shelf_find_named(&e->shelf, document_name(doc, in_hand->copy_of));
        e->shelf.held[0] = '\0';
        if (key)
            shelf_hold(&e->shelf, key);
    }
    e->shelf.copied = copied;
}

void kits_take_up(editor *e, session_tool tool) {
    session_asset asset;
    const session_asset *in_hand = session_held_asset(e->session);
    document_node copied = document_identified(editor_document(e), e->shelf.copied);
    if (in_hand && copied)
        files_take_up(e, tool, &(session_asset){.copy_of = copied, .alignment = shelf_alignment(&e->shelf)});
    else if (shelf_held_asset(&e->shelf, &asset))
        files_take_up(e, tool, &asset);
}
