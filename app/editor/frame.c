#include "frame.h"

#include "backdrop.h"
#include "ui/ui.h"

#include <epoxy/gl.h>
#include <string.h>

static size_t list_grid_lines(const editor *e, const detent_view *view, detent_grid_line *lines) {
    const detent_context *context = session_context(e->session);
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    if (detent_grid_get(context, detent_grid_active(context), &grid) != DETENT_OK)
        return 0;
    return backdrop_lines(&grid, view, lines);
}

static void draw_pane(editor *e, int pane) {
    static detent_grid_line lines[BACKDROP_LINES];
    pixel_rect rect = pane_rect(&e->panes, pane);
    detent_view view = pane_view(&e->panes, pane);
    document_node preview = session_preview(e->session);
    render_pane picture = {.slot = pane,
                           .x = rect.x,
                           .y = rect.y,
                           .width = rect.width,
                           .height = rect.height,
                           .framebuffer_height = e->window.height,
                           .ui_scale = e->panes.ui_scale,
                           .view = view.view,
                           .projection = view.projection,
                           .focus = e->panes.cameras[pane].target,
                           .previews = &preview,
                           .preview_count = preview != 0,
                           .lines = lines,
                           .line_count = list_grid_lines(e, &view, lines),
                           .all_proxies = editor_flag(e, "show_proxies"),
                           .plain = e->options.plain || editor_flag(e, "plain_shading")};
    memcpy(picture.cuts, e->panes.cuts.planes, sizeof picture.cuts);
    picture.selected = session_selection(e->session, &picture.selected_count);
    if (rect.width > 0 && rect.height > 0 && !renderer_draw(e->renderer, editor_document(e), &picture))
        editor_warn(e, "There is too little memory to draw everything.");
}

static void clear(const editor *e) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, e->window.width, e->window.height);
    glClearColor(0.06F, 0.065F, 0.075F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void update_title(const editor *e) {
    char title[512];
    (void)snprintf(title, sizeof title, "%s%s - Detent", document_modified(editor_document(e)) ? "*" : "",
                   editor_scene_name(e));
    if (strcmp(title, SDL_GetWindowTitle(e->window.handle)) != 0)
        SDL_SetWindowTitle(e->window.handle, title);
}

void frame_build(editor *e) {
    window_measure(&e->window);
    ui_build(e);
}

void frame_draw(editor *e) {
    clear(e);
    for (int pane = 0; pane < CAMERA_KIND_COUNT; pane++)
        if (pane_shown(&e->panes, pane))
            draw_pane(e, pane);
    ui_draw();
    SDL_GL_SwapWindow(e->window.handle);
    update_title(e);
    e->frames++;
}

void frame_draw_progress(editor *e, const char *stage, double fraction) {
    window_measure(&e->window);
    ui_build_progress(e, stage, fraction);
    clear(e);
    ui_draw();
    SDL_GL_SwapWindow(e->window.handle);
}
