#include "shelf/studio.h"

#include "render/render.h"
#include "shelf/shelf.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

/* A model that takes longer to load goes without a picture, so that it does not keep the others waiting. */
static const Uint64 PATIENCE_MS = 10000;

struct studio {
    SDL_Window *window; /* never shown: a context needs one to be current */
    SDL_GLContext gl;
    SDL_Thread *thread;
    SDL_atomic_t closing;

    SDL_mutex *lock; /* guards all below */
    SDL_cond *ordered;
    LIST(char *) orders; /* the most urgent last */
    const char *begun;
    LIST(studio_picture) finished;
};

typedef struct sitting {
    studio *studio;
    Uint64 deadline;
} sitting;

static bool may_go_on(void *user, const char *stage, double fraction) {
    sitting *s = user;
    (void)stage, (void)fraction;
    return !SDL_AtomicGet(&s->studio->closing) && SDL_GetTicks64() < s->deadline;
}

static document *open_piece(studio *s, studio_picture *picture) {
    session_asset asset = shelf_asset_of(picture->key);
    if (!asset.model) {
        document *doc = document_create();
        if (doc)
            (void)document_add(doc, 0, NULL, document_make_shape(doc, asset.shape, NULL));
        return doc;
    }
    sitting sat = {s, SDL_GetTicks64() + PATIENCE_MS};
    document *doc = document_open(asset.model, &(document_progress){may_go_on, &sat}, &picture->error);
    if (doc || !may_go_on(&sat, NULL, 0))
        picture->error.text[0] = '\0';
    return doc;
}

static void take_picture(studio *s, renderer *r, studio_picture *picture) {
    document *doc = r ? open_piece(s, picture) : NULL;
    GLuint texture = doc ? renderer_thumbnail(r, doc, STUDIO_PICTURE_SIZE) : 0;
    picture->pixels = texture ? malloc((size_t)4 * STUDIO_PICTURE_SIZE * STUDIO_PICTURE_SIZE) : NULL;
    if (picture->pixels) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
    }
    if (texture)
        glDeleteTextures(1, &texture);
    document_destroy(doc);
}

/* Waits for an order; NULL once the studio closes. */
static char *next_order(studio *s) {
    SDL_LockMutex(s->lock);
    while (!s->orders.count && !SDL_AtomicGet(&s->closing))
        (void)SDL_CondWait(s->ordered, s->lock);
    char *key = SDL_AtomicGet(&s->closing) ? NULL : s->orders.items[--s->orders.count];
    s->begun = key;
    SDL_UnlockMutex(s->lock);
    return key;
}

static void deliver(studio *s, const studio_picture *picture) {
    SDL_LockMutex(s->lock);
    s->begun = NULL;
    if (!LIST_PUSH(s->finished, *picture)) {
        free(picture->key);
        free(picture->pixels);
    }
    SDL_UnlockMutex(s->lock);
}

static int work(void *user) {
    studio *s = user;
    document_error unused;
    (void)SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
    renderer *r = SDL_GL_MakeCurrent(s->window, s->gl) == 0 ? renderer_create(&unused) : NULL;
    for (char *key; (key = next_order(s));) {
        studio_picture picture = {.key = key};
        take_picture(s, r, &picture);
        deliver(s, &picture);
    }
    renderer_destroy(r);
    return SDL_GL_MakeCurrent(s->window, NULL);
}

studio *studio_open(const editor_window *window) {
    studio *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->lock = SDL_CreateMutex();
    s->ordered = SDL_CreateCond();
    s->window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    s->gl = s->window ? SDL_GL_CreateContext(s->window) : NULL;
    (void)SDL_GL_MakeCurrent(window->handle, window->gl);
    if (s->lock && s->ordered && s->gl)
        s->thread = SDL_CreateThread(work, "pictures", s);
    if (s->thread)
        return s;
    studio_close(s);
    return NULL;
}

void studio_close(studio *s) {
    if (!s)
        return;
    SDL_AtomicSet(&s->closing, 1);
    if (s->thread) {
        studio_order(s, NULL, 0);
        SDL_WaitThread(s->thread, NULL);
    }
    for (size_t i = 0; i < s->finished.count; i++) {
        free(s->finished.items[i].key);
        free(s->finished.items[i].pixels);
    }
    if (s->gl)
        SDL_GL_DeleteContext(s->gl);
    if (s->window)
        SDL_DestroyWindow(s->window);
    SDL_DestroyCond(s->ordered);
    SDL_DestroyMutex(s->lock);
    free((void *)s->orders.items);
    free(s->finished.items);
    free(s);
}

static bool is_under_way(const studio *s, const char *key) {
    for (size_t i = 0; i < s->finished.count; i++)
        if (strcmp(s->finished.items[i].key, key) == 0)
            return true;
    return s->begun && strcmp(s->begun, key) == 0;
}

void studio_order(studio *s, const char *const *keys, size_t count) {
    SDL_LockMutex(s->lock);
    while (s->orders.count)
        free(s->orders.items[--s->orders.count]);
    while (count--) {
        char *key = is_under_way(s, keys[count]) ? NULL : strdup(keys[count]);
        if (key && !LIST_PUSH(s->orders, key))
            free(key);
    }
    (void)SDL_CondSignal(s->ordered);
    SDL_UnlockMutex(s->lock);
}

bool studio_collect(studio *s, studio_picture *picture) {
    SDL_LockMutex(s->lock);
    bool any = s->finished.count > 0;
    if (any)
        *picture = s->finished.items[--s->finished.count];
    SDL_UnlockMutex(s->lock);
    return any;
}
