/* What is under the pointer, or in a box, for selecting. */
#include "base/vector.h"
#include "document/draw.h"
#include "session/internal.h"

enum {
    GRAB_RADIUS = 6
};

static bool is_cut_away(const detent_view *view, detent_vec3 point) {
    for (int i = 0; i < DETENT_MAX_CLIP_PLANES; i++) {
        const double *plane = view->clip_planes[i];
        if (vec_dot(vec_make(plane[0], plane[1], plane[2]), point) + plane[3] < 0)
            return true;
    }
    return false;
}

bool session_surface_at(const session *s, const detent_view *view, detent_vec2 pixel, detent_ray_hit *hit) {
    detent_ray ray;
    *hit = DETENT_INIT(detent_ray_hit);
    return detent_view_ray(view, pixel, &ray) == DETENT_OK &&
           detent_ray_closest(document_scene(s->doc), s->scratch, &ray, NULL, hit) == DETENT_OK &&
           hit->object.id != 0;
}

bool pick_surface(session *s, detent_ray_hit *hit) {
    *hit = DETENT_INIT(detent_ray_hit);
    return s->has_view && session_surface_at(s, &s->view, s->pointer, hit);
}

/* The node of a visible corner or edge beside the pointer, which a ray would miss. */
static document_node pick_outline(session *s) {
    detent_settings_set_elements(s->grab_settings, DETENT_ELEMENT_VERTEX | DETENT_ELEMENT_EDGE);
    detent_settings_set_number(s->grab_settings, "radius", GRAB_RADIUS);
    detent_probe_desc desc =
        DETENT_DESC(detent_probe_desc, .view = &s->view, .settings = s->grab_settings, .aim = s->pointer);
    detent_hit hit = DETENT_INIT(detent_hit);
    if (detent_probe(document_scene(s->doc), s->scratch, &desc, &hit) != DETENT_OK)
        return 0;
    return document_node_of(s->doc, hit.object);
}

/* The selection's own corner wins over what lies behind it, so that it can be grabbed from just outside. */
static document_node pick_any_node(session *s) {
    if (s->has_canvas)
        return widget_pick(s);
    detent_ray_hit surface;
    document_node behind = pick_surface(s, &surface) ? document_node_of(s->doc, surface.object) : 0;
    document_node beside = s->has_view ? pick_outline(s) : 0;
    bool adding = s->modifiers & DETENT_MODIFIER_SHIFT;
    return !behind || (!adding && selection_holder(s, beside)) ? beside : behind;
}

/* What is locked counts as empty space, so that a box can be drawn over a locked floor. */
document_node pick_node(session *s) {
    document_node node = pick_any_node(s);
    return session_is_locked(s, node) ? 0 : node;
}

typedef struct box_search {
    session *s;
    detent_vec2 min, max;
    node_list *found;
    bool failed;
} box_search;

static void take_if_inside(box_search *search, document_node node, detent_vec2 at) {
    if (at.x >= search->min.x && at.x <= search->max.x && at.y >= search->min.y && at.y <= search->max.y)
        search->failed |= !node_list_add(search->found, node);
}

static void try_widget(void *user, document_node node, const detent_vec2 corners[4]) {
    take_if_inside(user, node,
                   (detent_vec2){(corners[0].x + corners[2].x) / 2, (corners[0].y + corners[2].y) / 2});
}

static void try_drawable(void *user, const document_drawable *drawable) {
    box_search *search = user;
    const document *doc = search->s->doc;
    detent_vec3 low, high;
    if (!drawable->snap_target || !document_mesh_bounds(doc, drawable->mesh, &low, &high))
        return;
    detent_vec3 middle = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    detent_vec2 at;
    bool in_front = false;
    detent_view_project(&search->s->view, detent_mat4_point(drawable->world, middle), &at, &in_front);
    if (in_front && !is_cut_away(&search->s->view, detent_mat4_point(drawable->world, middle)))
        take_if_inside(search, drawable->node, at);
}

/* A box takes what has its middle inside, so that it does not also take the floor under it. */
bool pick_box(session *s, detent_vec2 min, detent_vec2 max, node_list *found) {
    box_search search = {s, min, max, found, false};
    if (s->has_canvas)
        session_each_widget(s, &s->canvas, try_widget, &search);
    else
        document_each_drawable(s->doc, 0, try_drawable, &search);
    return check_memory(s, !search.failed);
}
