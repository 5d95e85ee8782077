/* The one modal dialog that may be open. files.c asks, the panels show it and write down the answer,
   and files.c acts on that after the frame. */
#ifndef EDITOR_DIALOG_H
#define EDITOR_DIALOG_H

#include "folder.h"

typedef enum dialog_kind {
    DIALOG_NONE,
    /* Questions */
    DIALOG_ERROR,
    DIALOG_UNSAVED,
    DIALOG_REPLACE,
    DIALOG_DROPPED,
    DIALOG_RECOVER,
    /* File browsers */
    DIALOG_OPEN,
    DIALOG_SAVE_AS,
    DIALOG_ADD_MODEL,
    DIALOG_SHELF_FOLDER
} dialog_kind;

typedef enum dialog_answer {
    ANSWER_PENDING,
    ANSWER_ACCEPT, /* the first button, or Enter */
    ANSWER_OTHER,
    ANSWER_CANCEL /* the last button, or Escape */
} dialog_answer;

typedef struct dialog {
    dialog_kind kind;
    dialog_answer answer;
    const char *title;
    bool fresh;               /* not shown yet */
    char text[1024];          /* a question's words, or what is wrong in a browser */
    char path[PATH_CAPACITY]; /* the file that it is about, or that was chosen */

    char folder[PATH_CAPACITY]; /* where a browser is */
    char name[PATH_CAPACITY];   /* what is typed in it */
    folder_listing listing;
} dialog;

typedef struct dialog_words {
    const char *title, *accept, *other, *cancel; /* NULL for a button that it lacks */
} dialog_words;

dialog_words dialog_words_of(dialog_kind kind);
bool dialog_is_browser(dialog_kind kind);

void dialog_ask(dialog *d, dialog_kind kind, const char *format, ...) __attribute__((format(printf, 3, 4)));
void dialog_fail(dialog *d, const char *title, const char *reason);
void dialog_browse(dialog *d, dialog_kind kind, const char *folder, const char *name);

/* Moves a browser to `folder`, as seen from where it is. */
void dialog_enter(dialog *d, const char *folder);

/* Acts on a browser's typed name: enters a folder, accepts a file, or says what is wrong. */
void dialog_choose(dialog *d);

#endif
