#include "window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREFERRED_WIDTH = 1440,
    PREFERRED_HEIGHT = 900,
    SMALLEST_WIDTH = 640,
    SMALLEST_HEIGHT = 400
};

/* X11 reports no scale. Toolkits' variables are tried first, as monitors often misstate their size. */
static float desktop_scale(void) {
    static const char *const variables[] = {"GDK_SCALE", "QT_SCALE_FACTOR"};
    for (size_t i = 0; i < SDL_arraysize(variables); i++) {
        const char *text = SDL_getenv(variables[i]);
        double scale = text ? SDL_atof(text) : 0;
        if (scale >= 1 && scale <= 4)
            return (float)scale;
    }
    float dpi = 0;
    if (SDL_GetDisplayDPI(0, NULL, &dpi, NULL) != 0)
        return 1;
    return SDL_clamp(floorf(dpi / 48 + 0.25F) / 2, 1.0F, 3.0F);
}

static void choose_size(float scale, int *width, int *height) {
    SDL_Rect usable = {0, 0, PREFERRED_WIDTH, PREFERRED_HEIGHT};
    (void)SDL_GetDisplayUsableBounds(0, &usable);
    *width = SDL_min((int)(PREFERRED_WIDTH * scale), usable.w);
    *height = SDL_min((int)(PREFERRED_HEIGHT * scale), usable.h);
}

static bool start_video(void) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    /* With no display SDL falls back on drivers that draw where nobody can see. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        SDL_SetError("there is no display");
        return false;
    }
    return true;
}

static bool create(editor_window *window, int width, int height) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow("Detent", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->gl = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->gl != NULL;
}

bool window_open(editor_window *window, int width, int height, float ui_scale) {
    *window = (editor_window){0};
    if (!start_video())
        return false;
    float scale = ui_scale > 0 ? ui_scale : desktop_scale();
    if (width == 0)
        choose_size(scale, &width, &height);
    if (!create(window, width, height))
        return false;
    SDL_SetWindowMinimumSize(window->handle, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    (void)SDL_GL_SetSwapInterval(1);
    window_measure(window);
    window->ui_scale = ui_scale == 0 && window->density > 1 ? window->density : scale;
    return true;
}

void window_close(editor_window *window) {
    if (window->gl)
        SDL_GL_DeleteContext(window->gl);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

void window_measure(editor_window *window) {
    int units = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    window->density = units > 0 && window->width > 0 ? (float)window->width / (float)units : 1;
}

static void scale_position(float density, Sint32 *x, Sint32 *y) {
    *x = (Sint32)lroundf((float)*x * density);
    *y = (Sint32)lroundf((float)*y * density);
}

void window_event_to_pixels(const editor_window *window, SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        scale_position(window->density, &event->motion.x, &event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        scale_position(window->density, &event->button.x, &event->button.y);
}

void window_lock_pointer(void) {
    (void)SDL_SetRelativeMouseMode(SDL_TRUE);
}

void window_unlock_pointer(const editor_window *window, double x, double y) {
    (void)SDL_SetRelativeMouseMode(SDL_FALSE);
    SDL_WarpMouseInWindow(window->handle, (int)(x / window->density), (int)(y / window->density));
}
