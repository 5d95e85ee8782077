#include "base/vector.h"
#include "session/internal.h"

#include <string.h>

/* A level is usually laid out with no geometry on, but these tools are of no use without. */
static const uint32_t ALWAYS = DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE_CENTER | DETENT_ELEMENT_EDGE;

static bool probe_spot(session *s, uint32_t elements, detent_hit *spot) {
    detent_settings *settings = NULL;
    if (detent_settings_create(NULL, &settings) != DETENT_OK)
        return false;
    detent_settings_copy(settings, detent_context_settings(s->context));
    detent_settings_set_elements(settings, elements);
    detent_settings_set_bool(settings, "project_from_view", true);
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &s->view, .settings = settings, .aim = s->pointer,
                    .base = s->tool.ruler.ends[0], .tracker = detent_context_tracker(s->context));
    detent_result result = detent_probe(document_scene(s->doc), s->scratch, &desc, spot);
    detent_settings_destroy(settings);
    s->spot_is_provisional |= spot->provisional;
    return result == DETENT_OK && spot->element != DETENT_ELEMENT_NONE;
}

/* The surface is asked for last, or any floor behind a tracking line would beat that. */
static bool spot_in_scene(session *s, detent_hit *spot) {
    uint32_t chosen = detent_settings_get_elements(detent_context_settings(s->context));
    return (detent_context_active(s->context) && probe_spot(s, chosen | ALWAYS, spot)) ||
           probe_spot(s, DETENT_ELEMENT_FACE, spot);
}

/* No cut takes the grid away. */
static bool spot_on_grid(const session *s, detent_hit *spot) {
    detent_view uncut = s->view;
    memset(uncut.clip_planes, 0, sizeof uncut.clip_planes);
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    detent_ray ray;
    if (detent_grid_get(s->context, detent_grid_active(s->context), &grid) != DETENT_OK ||
        detent_view_ray(&uncut, s->pointer, &ray) != DETENT_OK)
        return false;
    detent_mat4 frame = detent_mat4_from_transform(grid.transform);
    detent_vec3 normal = vec_make(frame.m[4], frame.m[5], frame.m[6]);
    double reach =
        vec_dot(vec_sub(grid.transform.translation, ray.origin), normal) / vec_dot(ray.direction, normal);
    bool snaps = detent_context_active(s->context) &&
                 (detent_settings_get_elements(detent_context_settings(s->context)) & DETENT_ELEMENT_GRID);
    if (!snaps)
        grid.spacing = vec_make(0, 0, 0);
    *spot = DETENT_DESC(detent_hit, .element = snaps ? DETENT_ELEMENT_GRID : DETENT_ELEMENT_FACE);
    return reach >= 0 &&
           detent_grid_snap(&grid, DETENT_GRID_SURFACE_CONTACT,
                            vec_add(ray.origin, vec_scale(ray.direction, reach)), &spot->point) == DETENT_OK;
}

bool spots_in_hand(const session *s) {
    return s->tool.tool == SESSION_TOOL_MEASURE || s->tool.tool == SESSION_TOOL_PIVOT;
}

bool session_spot(session *s, detent_hit *spot) {
    *spot = DETENT_INIT(detent_hit);
    s->spot_is_provisional = false;
    return spots_in_hand(s) && s->has_view && (spot_in_scene(s, spot) || spot_on_grid(s, spot));
}

session_ruler session_ruler_of(session *s) {
    session_ruler ruler = s->tool.ruler;
    detent_hit spot;
    if (ruler.end_count == 1)
        ruler.ends[1] = session_spot(s, &spot) ? spot.point : ruler.ends[0];
    return ruler;
}

static bool take_spot(session *s, detent_hit *spot) {
    double budget = swap_search_budget(s, 0);
    bool found = session_spot(s, spot);
    swap_search_budget(s, budget);
    return found || document_fail(&s->error, "point at an object or at the grid");
}

bool spots_measure(session *s) {
    detent_hit spot;
    if (!take_spot(s, &spot))
        return false;
    session_ruler *ruler = &s->tool.ruler;
    ruler->end_count %= 2;
    ruler->ends[ruler->end_count++] = spot.point;
    if (ruler->end_count == 2)
        detent_track_clear(s->context);
    return true;
}

bool spots_place_pivot(session *s) {
    detent_hit spot;
    if (!take_spot(s, &spot))
        return false;
    tool_leave(s);
    return check_library(s, detent_context_place_pivot(s->context, &spot.point));
}

bool spots_has_pivot(const session *s) {
    return !session_busy(s) && detent_context_placed_pivot(s->context, NULL);
}

bool spots_clear_pivot(session *s) {
    return check_library(s, detent_context_place_pivot(s->context, NULL));
}
