/* The settings as plain fields, for the code that reads them. */
#ifndef DT_SNAP_SETTINGS_H
#define DT_SNAP_SETTINGS_H

#include "base/element.h"
#include "base/math.h"
#include "detent/grid.h"
#include "detent/settings.h"

/* Each enum lists a choice's values in the order of their names in settings.c. */
enum {
    DT_BASE_ORIGIN,
    DT_BASE_CENTER,
    DT_BASE_ACTIVE,
    DT_BASE_POINTER,
    DT_BASE_CLOSEST,
    DT_BASE_CONTACT,
    DT_BASE_AUTO
};
enum {
    DT_FREE_MOVE_VIEW,
    DT_FREE_MOVE_GRID_PLANE
};
enum {
    DT_PIVOT_MEDIAN,
    DT_PIVOT_ACTIVE,
    DT_PIVOT_INDIVIDUAL,
    DT_PIVOT_GRID
};

/* Plain data: an assignment makes a copy to vary for one query. */
struct detent_settings {
    uint32_t elements;
    int base;             /* DT_BASE_* */
    int free_move;        /* DT_FREE_MOVE_* */
    int pivot;            /* DT_PIVOT_* */
    int grid_policy;      /* detent_grid_policy */
    int placement_policy; /* detent_grid_policy */
    int up_axis;          /* 0, 1 or 2 */
    detent_vec3 move_step;
    double rotate_step;
    double scale_step;
    double widget_step;
    double radius;
    double stickiness;
    double search_budget;
    double fit_radius;
    double fit_angle;
    double track_delay;
    double slope_limit;
    double surface_offset;
    double seat_tolerance;
    double precision_normal;
    double precision_ctrl;
    bool enabled;
    bool align_to_target;
    bool project_from_view;
    bool aim_from_base;
    bool ignore_self;
    bool occlusion;
    bool flat_edges;
    bool whole_edges;
    bool intersect;
    bool rotate_scale_to_target;
    bool project_individual;
    bool grid_on_surface;
    bool align_to_grid;
    bool grid_plane_only;
    bool absolute_angles;
    bool slide_to_touch;
    bool follow_view;
    bool steered_view;
    bool typed_toward_pointer;
    bool standalone; /* Made by detent_settings_create(), and so the caller's to destroy. */
};

detent_settings detent__settings_preset(detent_preset preset);

/* The steps that one probe or drag update may take: see DT_COST_OF_STEP. */
static inline double dt_search_budget(const detent_settings *settings) {
    return settings->search_budget > 0 ? 20000 * dt_max(settings->search_budget, 0.1) : HUGE_VAL;
}

#endif
