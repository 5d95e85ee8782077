/* Copies of unsaved work, for after a crash. Each running editor locks a folder of its own in the
   user's state folder, so an unlocked one was left by an editor that died. */
#ifndef EDITOR_RECOVERY_H
#define EDITOR_RECOVERY_H

#include "document/document.h"
#include "folder.h"

#include <sys/types.h>
#include <time.h>

typedef struct recovery {
    char folder[PATH_CAPACITY]; /* "" until there is something to keep */
    int lock;                   /* the folder, open and locked */
    pid_t writer;               /* the process that is writing a copy, or 0 */
} recovery;

/* What an editor that died left behind. */
typedef struct recovered_work {
    char scene[PATH_CAPACITY];
    char origin[PATH_CAPACITY]; /* the file that it was editing; "" if it had none */
    time_t written;
} recovered_work;

typedef enum recovery_state {
    RECOVERY_IDLE,
    RECOVERY_WRITING,
    RECOVERY_FAILED /* reported once */
} recovery_state;

/* Takes over the newest abandoned folder, if there is one. */
bool recovery_adopt(recovery *r, recovered_work *work);

/* Starts to write the document, less any open change, in a child process: editing never waits for it. */
bool recovery_write(recovery *r, document *doc);
recovery_state recovery_poll(recovery *r);

/* Lets go of the folder and leaves it for the next start, once a running write has ended. */
void recovery_release(recovery *r);

/* Deletes the folder: its work was saved or given up. */
void recovery_discard(recovery *r);

#endif
