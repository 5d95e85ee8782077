/* X11 takes no more than 16 MiB in one request, and SDL sends the clipboard in one. So a long text goes into
   a file of the user's, and the clipboard only says so. */
#include "clipboard.h"

#include "base/file.h"
#include "commands/commands.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIRECT_BYTES = 4 << 20,
    MOST_FILE_BYTES = 128 << 20
};

static const char IN_THE_FILE[] = "(Pieces copied in Detent)";

/* To be freed; NULL if there is no folder for it. */
static char *overflow_path(void) {
    char *folder = SDL_GetPrefPath("detent", "clipboard");
    char *path = folder ? path_beside(folder, "pieces.txt") : NULL;
    SDL_free(folder);
    return path;
}

static char *read_text(void *user) {
    (void)user;
    char *text = SDL_GetClipboardText();
    char *copy = text ? strdup(text) : NULL;
    SDL_free(text);
    if (!copy || strcmp(copy, IN_THE_FILE) != 0)
        return copy;
    free(copy);
    document_error unused;
    size_t size = 0;
    char *path = overflow_path();
    copy = path ? file_read(path, MOST_FILE_BYTES, &size, &unused) : NULL;
    free(path);
    return copy;
}

static bool put_text(FILE *stream, const void *text) {
    return fputs(text, stream) >= 0;
}

static bool write_text(void *user, const char *text) {
    (void)user;
    if (strlen(text) <= MOST_DIRECT_BYTES)
        return SDL_SetClipboardText(text) == 0;
    document_error unused;
    char *path = overflow_path();
    bool done = path && file_replace(path, put_text, text, &unused) && SDL_SetClipboardText(IN_THE_FILE) == 0;
    free(path);
    return done;
}

void clipboard_lend(session *s) {
    session_use_clipboard(s, &(session_clipboard){read_text, write_text, NULL});
}
