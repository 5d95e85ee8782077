#include "dialog.h"

#include "document/document.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

dialog_words dialog_words_of(dialog_kind kind) {
    static const dialog_words words[] = {
        [DIALOG_ERROR] = {NULL, "OK", NULL, NULL},
        [DIALOG_UNSAVED] = {"Unsaved changes", "Save", "Discard", "Cancel"},
        [DIALOG_REPLACE] = {"Replace the file?", "Replace", NULL, "Cancel"},
        [DIALOG_DROPPED] = {"Dropped file", "Open", "Add to the scene", "Cancel"},
        [DIALOG_RECOVER] = {"Recover unsaved work", "Recover", "Discard", "Later"},
        [DIALOG_OPEN] = {"Open", "Open", NULL, "Cancel"},
        [DIALOG_SAVE_AS] = {"Save as", "Save", NULL, "Cancel"},
        [DIALOG_ADD_MODEL] = {"Add a model", "Add", NULL, "Cancel"},
        [DIALOG_SHELF_FOLDER] = {"Add a kit: choose its folder", "Use this folder", NULL, "Cancel"},
    };
    return words[kind];
}

bool dialog_is_browser(dialog_kind kind) {
    return kind >= DIALOG_OPEN;
}

static void show(dialog *d, dialog_kind kind) {
    d->kind = kind;
    d->title = dialog_words_of(kind).title;
    d->answer = ANSWER_PENDING;
    d->fresh = true;
}

void dialog_ask(dialog *d, dialog_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(d->text, sizeof d->text, format, arguments);
    va_end(arguments);
    show(d, kind);
}

void dialog_fail(dialog *d, const char *title, const char *reason) {
    dialog_ask(d, DIALOG_ERROR, "%s", reason);
    d->title = title;
}

static void complain(dialog *d, const char *name, const char *cause) {
    (void)snprintf(d->text, sizeof d->text, "%.700s: %.200s", name, cause);
}

void dialog_enter(dialog *d, const char *folder) {
    char joined[PATH_CAPACITY];
    char resolved[PATH_CAPACITY];
    folder_listing listing = {0};
    errno = ENAMETOOLONG;
    if (!folder_join(joined, d->folder, folder) || !realpath(joined, resolved) ||
        !folder_list(&listing, resolved)) {
        complain(d, folder, strerror(errno));
        return;
    }
    memcpy(d->folder, resolved, strlen(resolved) + 1);
    folder_listing_free(&d->listing);
    d->listing = listing;
    d->text[0] = '\0';
}

void dialog_browse(dialog *d, dialog_kind kind, const char *folder, const char *name) {
    (void)snprintf(d->name, sizeof d->name, "%s", name);
    if (!getcwd(d->folder, sizeof d->folder))
        d->folder[0] = '\0';
    dialog_enter(d, folder_exists(folder) ? folder : ".");
    show(d, kind);
}

/* Why the chosen path will not do, or NULL. A name to save under gains .glb if it has no extension of ours.
 */
static const char *fault_of_choice(dialog *d) {
    if (d->kind == DIALOG_SHELF_FOLDER)
        return "there is no such folder";
    if (d->kind != DIALOG_SAVE_AS)
        return access(d->path, R_OK) == 0 ? NULL : strerror(errno);
    if (document_can_save(d->path))
        return NULL;
    if (document_can_open(d->path))
        return "scenes are saved as .glb or .gltf";
    size_t length = strlen(d->path);
    return snprintf(d->path + length, sizeof d->path - length, ".glb") < (int)(sizeof d->path - length)
               ? NULL
               : strerror(ENAMETOOLONG);
}

void dialog_choose(dialog *d) {
    if (!folder_join(d->path, d->folder, d->name)) {
        complain(d, d->name, strerror(ENAMETOOLONG));
    } else if (!folder_exists(d->path)) {
        const char *fault = fault_of_choice(d);
        if (fault)
            complain(d, d->name, fault);
        else
            d->answer = ANSWER_ACCEPT;
    } else if (d->kind == DIALOG_SHELF_FOLDER) {
        d->answer = ANSWER_ACCEPT;
    } else {
        dialog_enter(d, d->path);
        d->name[0] = '\0';
    }
}
