/* The panes: which are shown, where, and through which camera. */
#ifndef EDITOR_PANES_H
#define EDITOR_PANES_H

#include "camera.h"
#include "session/session.h"
#include "view/cuts.h"

#include <jansson.h>

/* A 3D pane's number is its camera's kind. */
enum {
    PANE_NONE = -1,
    PANE_CANVAS = CAMERA_KIND_COUNT,
    PANE_COUNT
};

typedef struct pixel_rect {
    int x, y, width, height;
} pixel_rect;

typedef struct panes {
    pixel_rect area; /* what the panels leave free */
    double ui_scale;
    int single; /* the pane that fills the area; with four, the perspective one */
    bool four;
    camera cameras[CAMERA_KIND_COUNT];
    struct cuts cuts;
    double fly_speed;          /* units a second; 0 until the first flight */
    detent_box world;          /* the scene's bounds when it was last at rest */
    uint64_t world_revision;   /* the document's, then */
    detent_vec2 canvas_center; /* the canvas point in the middle of the 2D pane */
    double canvas_zoom;        /* 0: whatever fits the canvas */
} panes;

void panes_reset_cameras(panes *p);

/* The cameras, the cuts and which panes are shown, as a level keeps them. Reading passes over what will not
 * do. */
json_t *panes_to_json(const panes *p);
void panes_from_json(panes *p, json_t *json);

/* "Perspective", "Top", "Front", "Side" or "2D". */
const char *pane_name(int pane);

/* Shows one pane, or with PANE_NONE all four. Leaving the lone perspective pane, the others look at what it
   did. */
void panes_show(panes *p, int pane);

bool pane_shown(const panes *p, int pane);
pixel_rect pane_rect(const panes *p, int pane);
int pane_at(const panes *p, detent_vec2 window_pixel);
detent_vec2 pane_pixel(const panes *p, int pane, detent_vec2 window_pixel);

detent_view pane_view(const panes *p, int pane);
session_canvas pane_canvas(const panes *p);

/* Points every 3D pane at `box`. */
void panes_frame(panes *p, detent_box box);

/* Multiplies the 2D pane's zoom, keeping what is at `pixel` there, and then slides it by `motion`. */
void panes_move_canvas(panes *p, detent_vec2 pixel, double factor, detent_vec2 motion);

#endif
