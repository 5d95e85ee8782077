/* Takes pictures of the shelf's pieces on a thread with an OpenGL context of its own, so that neither loading
 * nor drawing a model holds up a frame. */
#ifndef EDITOR_SHELF_STUDIO_H
#define EDITOR_SHELF_STUDIO_H

#include "base/error.h"
#include "window.h"

enum {
    STUDIO_PICTURE_SIZE = 128
};

typedef struct studio studio;

typedef struct studio_picture {
    char *key;
    unsigned char *pixels; /* RGBA, top row first; NULL if there is no picture */
    document_error error;  /* why not, if the model is at fault; else "" */
} studio_picture;

/* The window's context is current before and after. NULL if there can be no second context or thread. */
studio *studio_open(const editor_window *window);
void studio_close(studio *s);

/* Replaces the orders that are not yet begun. The keys are copied. */
void studio_order(studio *s, const char *const *keys, size_t count);

/* Hands over one finished picture, whose key and pixels the caller frees. False if there is none. */
bool studio_collect(studio *s, studio_picture *picture);

#endif
