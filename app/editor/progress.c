#include "progress.h"

#include "frame.h"

static const Uint64 SHOW_AFTER_MS = 250;
static const Uint64 REDRAW_EVERY_MS = 100;

/* Keys pressed during a job were not meant for what it brings, and are dropped. */
static bool cancelled(void) {
    SDL_Event event;
    bool escape = false;
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_KEYDOWN) == 1)
        escape |= event.key.keysym.sym == SDLK_ESCAPE;
    return escape || SDL_HasEvent(SDL_QUIT);
}

static bool report(void *user, const char *stage, double fraction) {
    editor *e = user;
    if (!e->files.progress_due || SDL_GetTicks64() < e->files.progress_due)
        return true;
    frame_draw_progress(e, stage, fraction);
    e->files.progress_due = SDL_GetTicks64() + REDRAW_EVERY_MS;
    e->files.cancelled = cancelled();
    return !e->files.cancelled;
}

document_progress progress_reporter(editor *e) {
    return (document_progress){report, e};
}

void progress_begin(editor *e) {
    e->files.progress_due = SDL_GetTicks64() + SHOW_AFTER_MS;
}

void progress_end(editor *e) {
    e->files.progress_due = 0;
    e->files.cancelled = false;
}
