#include "clipboard.h"

#include "commands/commands.h"

#include <SDL.h>
#include <string.h>

static char *read_text(void *user) {
    (void)user;
    char *text = SDL_GetClipboardText();
    char *copy = text ? strdup(text) : NULL;
    SDL_free(text);
    return copy;
}

static bool write_text(void *user, const char *text) {
    (void)user;
    return SDL_SetClipboardText(text) == 0;
}

void clipboard_lend(session *s) {
    session_use_clipboard(s, &(session_clipboard){read_text, write_text, NULL});
}
