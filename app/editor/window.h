/* The SDL window and its OpenGL 3.3 context. Outside this file everything is in device pixels. */
#ifndef EDITOR_WINDOW_H
#define EDITOR_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

typedef struct editor_window {
    SDL_Window *handle;
    SDL_GLContext gl;
    int width, height; /* device pixels */
    float density;     /* device pixels in one of SDL's window units */
    float ui_scale;
} editor_window;

/* A width or ui_scale of 0 is chosen from the display. On failure SDL_GetError says why. */
bool window_open(editor_window *window, int width, int height, float ui_scale);
void window_close(editor_window *window);

/* Reads the size again; the window may have been resized or moved to another display. */
void window_measure(editor_window *window);

/* Rewrites a mouse event's position in device pixels. Relative motion is left in window units. */
void window_event_to_pixels(const editor_window *window, SDL_Event *event);

/* Hides the pointer and frees it from the screen's edges. */
void window_lock_pointer(void);

/* Shows the pointer again at a device pixel. */
void window_unlock_pointer(const editor_window *window, double x, double y);

#endif
