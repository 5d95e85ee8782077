/* Proxies, the meshes that snapping sees in place of the real ones, as wire frames. */
#ifndef RENDER_PROXIES_H
#define RENDER_PROXIES_H

#include "render/render.h"
#include "render/stage.h"

typedef struct render_proxies {
    GLuint program;
    render_stage stage;
} render_proxies;

bool render_proxies_init(render_proxies *proxies, document_error *error);
void render_proxies_free(render_proxies *proxies);

/* Draws over the bound target, through whatever is in front: a proxy is often inside its object. */
void render_proxies_draw(render_proxies *proxies, const document *doc, const render_pane *pane,
                         const render_camera *camera);

#endif
