#include "panes.h"

#include <math.h>
#include <string.h>

static const detent_vec2 CANVAS_SIZE = {1280, 720};

void panes_reset_cameras(panes *p) {
    for (int kind = 0; kind < CAMERA_KIND_COUNT; kind++)
        p->cameras[kind] = camera_default((camera_kind)kind);
    p->canvas_zoom = 0;
    p->fly_speed = 0;
}

json_t *panes_to_json(const panes *p) {
    json_t *json = json_pack("{so ss}", "cuts", cuts_to_json(&p->cuts), "shown",
                             p->four ? "four" : pane_name(p->single));
    for (const camera *cam = p->cameras; cam < p->cameras + CAMERA_KIND_COUNT; cam++)
        (void)json_object_set_new(json, pane_name((int)cam->kind),
                                  json_pack("{s[fff] sf sf sf}", "target", cam->target.x, cam->target.y,
                                            cam->target.z, "distance", cam->distance, "yaw", cam->yaw,
                                            "pitch", cam->pitch));
    return json;
}

void panes_from_json(panes *p, json_t *json) {
    for (int pane = 0; pane < CAMERA_KIND_COUNT; pane++) {
        camera cam = p->cameras[pane];
        if (json_unpack(json_object_get(json, pane_name(pane)), "{s[FFF] sF sF sF}", "target", &cam.target.x,
                        &cam.target.y, &cam.target.z, "distance", &cam.distance, "yaw", &cam.yaw, "pitch",
                        &cam.pitch) == 0 &&
            camera_is_valid(&cam))
            p->cameras[pane] = cam;
    }
    p->cuts = cuts_from_json(json_object_get(json, "cuts"));
    const char *shown = json_string_value(json_object_get(json, "shown"));
    if (!shown)
        return;
    p->four = strcmp(shown, "four") == 0;
    p->single = CAMERA_PERSPECTIVE;
    for (int pane = 0; pane < PANE_COUNT; pane++)
        if (strcmp(shown, pane_name(pane)) == 0)
            p->single = pane;
}

const char *pane_name(int pane) {
    static const char *const names[PANE_COUNT] = {"Perspective", "Top", "Front", "Side", "2D"};
    return names[pane];
}

void panes_show(panes *p, int pane) {
    const camera *lone = &p->cameras[CAMERA_PERSPECTIVE];
    for (int kind = CAMERA_TOP; kind < CAMERA_KIND_COUNT && !p->four && p->single == CAMERA_PERSPECTIVE;
         kind++) {
        p->cameras[kind].target = lone->target;
        p->cameras[kind].distance = lone->distance;
    }
    p->four = pane == PANE_NONE;
    p->single = p->four ? CAMERA_PERSPECTIVE : pane;
}

bool pane_shown(const panes *p, int pane) {
    return p->four ? pane != PANE_CANVAS : pane == p->single;
}

pixel_rect pane_rect(const panes *p, int pane) {
    pixel_rect rect = p->area;
    if (!p->four || pane == PANE_CANVAS)
        return rect;
    int gap = (int)ceil(2 * p->ui_scale);
    int left = (rect.width - gap) / 2;
    int top = (rect.height - gap) / 2;
    rect.x += pane % 2 ? left + gap : 0;
    rect.y += pane / 2 ? top + gap : 0;
    rect.width = pane % 2 ? rect.width - left - gap : left;
    rect.height = pane / 2 ? rect.height - top - gap : top;
    return rect;
}

detent_vec2 pane_pixel(const panes *p, int pane, detent_vec2 window_pixel) {
    pixel_rect rect = pane_rect(p, pane);
    return (detent_vec2){window_pixel.x - rect.x, window_pixel.y - rect.y};
}

int pane_at(const panes *p, detent_vec2 window_pixel) {
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        pixel_rect rect = pane_rect(p, pane);
        detent_vec2 pixel = pane_pixel(p, pane, window_pixel);
        if (pane_shown(p, pane) && pixel.x >= 0 && pixel.y >= 0 && pixel.x < rect.width &&
            pixel.y < rect.height)
            return pane;
    }
    return PANE_NONE;
}

static detent_vec2 size_of(const panes *p, int pane) {
    pixel_rect rect = pane_rect(p, pane);
    return (detent_vec2){fmax(rect.width, 1), fmax(rect.height, 1)};
}

detent_view pane_view(const panes *p, int pane) {
    detent_view view = camera_view(&p->cameras[pane], size_of(p, pane), p->ui_scale, p->world);
    memcpy(view.clip_planes, p->cuts.planes, sizeof p->cuts.planes);
    return view;
}

session_canvas pane_canvas(const panes *p) {
    detent_vec2 size = size_of(p, PANE_CANVAS);
    double zoom = p->canvas_zoom;
    detent_vec2 center = p->canvas_center;
    if (zoom == 0) {
        zoom = 0.9 * fmin(size.x / CANVAS_SIZE.x, size.y / CANVAS_SIZE.y);
        center = (detent_vec2){CANVAS_SIZE.x / 2, CANVAS_SIZE.y / 2};
    }
    detent_vec2 origin = {size.x / 2 - center.x * zoom, size.y / 2 - center.y * zoom};
    return (session_canvas){CANVAS_SIZE, origin, zoom, size.x, size.y, p->ui_scale};
}

void panes_frame(panes *p, detent_box box) {
    for (int pane = 0; pane < CAMERA_KIND_COUNT; pane++) {
        detent_vec2 size = size_of(p, pane);
        camera_frame(&p->cameras[pane], box, size.x / size.y);
    }
}

void panes_move_canvas(panes *p, detent_vec2 pixel, double factor, detent_vec2 motion) {
    session_canvas old = pane_canvas(p);
    p->canvas_zoom = fmin(fmax(old.zoom * factor, 0.02), 64);
    p->canvas_center.x =
        (pixel.x - old.origin.x) / old.zoom + (old.width / 2 - pixel.x - motion.x) / p->canvas_zoom;
    p->canvas_center.y =
        (pixel.y - old.origin.y) / old.zoom + (old.height / 2 - pixel.y - motion.y) / p->canvas_zoom;
}
