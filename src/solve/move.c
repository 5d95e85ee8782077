/* Moves: a typed value, else geometry, else guides, the grid and increments. */
#include "base/exact.h"
#include "base/sized.h"
#include "solve/landing.h"
#include "solve/motion.h"
#include "solve/targets.h"

static bool moves_freely(const dt_drag *drag) {
    return drag->input.constraint == DETENT_FREE;
}

/* With base `auto`, a free move holds the selection where it was grabbed. */
static bool auto_holds(const detent_context *context) {
    return context->settings.base == DT_BASE_AUTO && moves_freely(&context->drag) &&
           context->drag.input.picked.element == DETENT_ELEMENT_NONE;
}

static bool auto_holds_a_point(const detent_context *context) {
    detent_element grabbed = context->drag.setup.grab.element;
    return auto_holds(context) && grabbed != DETENT_ELEMENT_NONE && grabbed != DETENT_ELEMENT_FACE;
}

static detent_vec3 move_anchor(const detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (drag->input.picked.element != DETENT_ELEMENT_NONE) {
        return drag->input.picked.point;
    }
    bool grabbed = context->settings.base == DT_BASE_POINTER || auto_holds(context);
    return grabbed ? drag->setup.grab.point : drag->setup.pivot;
}

detent_vec3 detent__move_plane(const detent_context *context) {
    const dt_drag *drag = &context->drag;
    if (!moves_freely(drag)) {
        return dt_drag_direction(drag);
    }
    bool on_grid = context->settings.free_move == DT_FREE_MOVE_GRID_PLANE;
    return on_grid ? detent__context_grid(context).frame.axis[1] : drag->setup.view.forward;
}

static detent_vec3 raw_move(const detent_context *context) {
    const dt_drag *drag = &context->drag;
    dt_motion motion = {&drag->setup.view, move_anchor(context), drag->input.start, drag->input.pointer.now};
    if (dt_drag_freedom(drag) == 1) {
        return dt_scale(dt_drag_direction(drag), detent__motion_along(&motion, dt_drag_direction(drag)));
    }
    return detent__motion_in_plane(&motion, detent__move_plane(context));
}

static detent_vec3 typed_shift(const dt_drag *drag) {
    dt_affine frame = dt_drag_frame(drag);
    detent_vec3 shift = {0, 0, 0};
    for (int axis = 0, field = 0; axis < 3; axis++) {
        if (dt_drag_axes(drag) >> axis & 1) {
            shift =
                dt_add_scaled(shift, frame.axis[axis], detent__typed_value(&drag->input.typed, field++, 0));
        }
    }
    return shift;
}

/* The base that meets a hit, unless it rests on a face or is a socket. */
static detent_vec3 base_for_hit(detent_context *context, const detent_hit *hit) {
    const dt_drag *drag = &context->drag;
    if (hit->element == DETENT_ELEMENT_FACE && detent__base_rests(context)) {
        return drag->setup.pivot;
    }
    if (auto_holds_a_point(context)) {
        detent_vec3 grabbed = drag->setup.grab.point;
        bool to_bounds = hit->element == DETENT_ELEMENT_BOUNDS;
        return to_bounds ? detent__base_closest(context, hit->element, grabbed) : grabbed;
    }
    if (detent__base_is_closest(context)) {
        return detent__base_closest(context, hit->element, dt_sub(hit->point, drag->now.raw));
    }
    return detent__base_fixed(context);
}

/* Where the constraint through `base` meets an edge's line, or on an axis comes nearest to it. */
static detent_vec3 meet_edge(const dt_drag *drag, detent_vec3 base, const detent_hit *hit) {
    detent_vec3 direction = dt_drag_direction(drag);
    detent_vec3 edge = dt_normalize(dt_sub(hit->edge[1], hit->edge[0]));
    detent_vec3 gap = dt_sub(base, hit->point);
    if (dt_drag_freedom(drag) == 2) {
        double rate = dt_dot(edge, direction);
        return fabs(rate) < DT_PARALLEL ? hit->point
                                        : dt_add_scaled(hit->point, edge, dt_dot(gap, direction) / rate);
    }
    detent_vec3 across = dt_reject(edge, direction);
    return dt_length(across) < DT_PARALLEL
               ? hit->point
               : dt_add_scaled(hit->point, edge, dt_dot(gap, across) / dt_dot(across, across));
}

/* Brings a total's goal onto the constraint. False if the hit does not answer under it. */
static bool constrain_goal(const detent_context *context, const detent_hit *hit, dt_total *total) {
    const dt_drag *drag = &context->drag;
    detent_vec3 goal = total->to;
    if (context->settings.intersect && hit->element == DETENT_ELEMENT_FACE) {
        double rate = dt_dot(dt_drag_direction(drag), hit->normal);
        if (dt_drag_freedom(drag) == 2 || fabs(rate) < DT_PARALLEL) {
            return false;
        }
        double distance = dt_dot(dt_sub(goal, total->from), hit->normal) / rate;
        goal = dt_add_scaled(total->from, dt_drag_direction(drag), distance);
    } else if (context->settings.intersect && hit->element == DETENT_ELEMENT_EDGE) {
        goal = meet_edge(drag, total->from, hit);
    }
    detent_vec3 reached = dt_add(total->from, dt_drag_allowed(drag, dt_sub(goal, total->from)));
    total->to = detent__settle(reached, total->to, dt_length(total->from));
    return true;
}

static bool land_on_hit(detent_context *context, detent_hit *hit, dt_total *total) {
    const dt_drag *drag = &context->drag;
    bool free_move = moves_freely(drag);
    if (hit->element == DETENT_ELEMENT_FACE) {
        const dt_member *active = drag->selection.members;
        if (free_move && !detent__may_land_on(context, active, hit->normal)) {
            return false;
        }
        if (context->settings.grid_on_surface && dt_context_wants(context, DETENT_ELEMENT_GRID)) {
            detent__round_on_surface(context, hit);
        }
        dt_lander lander = {active, detent__drag_shapes(context, NULL), base_for_hit(context, hit),
                            detent__base_rests(context), free_move};
        *total = detent__land_on_face(context, &lander, hit->point, hit->normal);
        return true;
    }
    bool held = auto_holds_a_point(context) || context->settings.base == DT_BASE_POINTER ||
                drag->input.picked.element != DETENT_ELEMENT_NONE;
    detent_vec3 near_point = held ? move_anchor(context) : dt_sub(hit->point, drag->now.raw);
    if (!detent__land_on_socket(context, hit, near_point, free_move, total)) {
        *total = dt_total_between(base_for_hit(context, hit), hit->point);
    }
    return true;
}

static bool projects_each(const detent_context *context) {
    return context->settings.project_individual && moves_freely(&context->drag) &&
           dt_context_wants(context, DETENT_ELEMENT_FACE);
}

static bool snap_to_geometry(detent_context *context) {
    dt_drag_outcome *now = &context->drag.now;
    detent_hit *hit = &now->target.hit;
    dt_total total;
    if (hit->element == DETENT_ELEMENT_NONE ||
        (hit->element == DETENT_ELEMENT_FACE && projects_each(context)) ||
        !land_on_hit(context, hit, &total) ||
        (!moves_freely(&context->drag) && !constrain_goal(context, hit, &total))) {
        now->target = (dt_target){.item = 0};
        return false;
    }
    now->total = total;
    now->element = hit->element;
    now->base_start = total.from;
    now->normal = hit->normal;
    return true;
}

static bool snap_to_grid(detent_context *context) {
    dt_drag *drag = &context->drag;
    bool automatic =
        context->settings.base == DT_BASE_AUTO && drag->input.picked.element == DETENT_ELEMENT_NONE;
    detent_vec3 base = automatic ? drag->selection.members[0].origin : detent__base_fixed(context);
    detent_vec3 point = dt_add(base, drag->now.raw);
    dt_grid grid = detent__context_grid(context);
    detent_grid_policy policy = (detent_grid_policy)context->settings.grid_policy;
    int freedom = dt_drag_freedom(drag);
    if (!(freedom == 1   ? detent__grid_snap_on_axis(&grid, policy, dt_drag_direction(drag), &point)
          : freedom == 2 ? detent__grid_snap_in_plane(&grid, policy, dt_drag_direction(drag), &point)
                         : detent__grid_snap(&grid, policy, &point))) {
        return false;
    }
    drag->now.total = dt_total_between(base, point);
    drag->now.element = DETENT_ELEMENT_GRID;
    drag->now.base_start = base;
    if (freedom == 3 && policy == DETENT_GRID_SURFACE_CONTACT) {
        drag->now.normal = grid.frame.axis[1];
    }
    return true;
}

static void snap_to_increment(detent_context *context) {
    dt_drag *drag = &context->drag;
    unsigned axes = dt_drag_axes(drag);
    detent_vec3 allowed = dt_vec3(axes & 1, axes >> 1 & 1, axes >> 2);
    if (dt_dot(allowed, context->settings.move_step) > 0) {
        dt_affine frame = dt_drag_frame(drag);
        detent_vec3 local = dt_mul(dt_affine_pull(&frame, drag->now.raw), allowed);
        local = detent_round_vec3(local, context->settings.move_step);
        drag->now.total = dt_total_shift(dt_affine_vector(&frame, local));
        drag->now.element = DETENT_ELEMENT_INCREMENT;
    }
}

static void snap_move(detent_context *context) {
    if (!snap_to_geometry(context)) {
        bool on_grid = dt_context_wants(context, DETENT_ELEMENT_GRID) && snap_to_grid(context);
        if (!on_grid && dt_context_wants(context, DETENT_ELEMENT_INCREMENT)) {
            snap_to_increment(context);
        }
        if (dt_context_wants(context, DETENT_ELEMENT_GUIDE)) {
            detent__move_along_guides(context);
        }
        context->drag.now.each = projects_each(context);
    }
    if (context->settings.slide_to_touch && dt_drag_freedom(&context->drag) == 1) {
        detent__move_until_touch(context);
    }
}

static detent_result follow_pointer(detent_context *context) {
    dt_drag *drag = &context->drag;
    drag->now.raw = raw_move(context);
    drag->now.total = dt_total_shift(drag->now.raw);
    detent_vec3 base = auto_holds_a_point(context) ? drag->setup.grab.point : drag->now.base_start;
    bool from_base = context->settings.aim_from_base || drag->setup.locked;
    drag->now.foot_base = base;
    DT_TRY(detent__target_find(context, dt_add(base, drag->now.raw), from_base));
    if (detent_context_active(context)) {
        snap_move(context);
    }
    return DETENT_OK;
}

detent_result detent__solve_move(detent_context *context) {
    dt_drag *drag = &context->drag;
    if (dt_typed_any(&drag->input.typed)) {
        drag->now.total = dt_total_shift(typed_shift(drag));
        return DETENT_OK;
    }
    DT_TRY(drag->input.moved ? follow_pointer(context) : DETENT_OK);
    bool stands_on_face = drag->now.element == DETENT_ELEMENT_FACE && moves_freely(drag);
    bool turned = !dt_quat_is_identity(drag->now.total.rotation);
    return drag->input.dropped && !stands_on_face && !turned ? detent__solve_drop(context) : DETENT_OK;
}

/* The member's own origin, moved with the rest, asks the probe for a face. */
static dt_total project_member(detent_context *context, const dt_member *member) {
    dt_drag *drag = &context->drag;
    detent_vec3 origin = dt_add(member->origin, drag->now.raw);
    if (context->settings.project_from_view && !dt_view_in_front(&drag->setup.view, origin)) {
        return drag->now.total;
    }
    dt_aimed_probe search;
    detent__search_init(&search, context, DETENT_ELEMENT_FACE, dt_view_project(&drag->setup.view, origin),
                        origin);
    dt_target found;
    if (detent__probe(&search.probe, &found) != DETENT_OK || found.hit.element == DETENT_ELEMENT_NONE ||
        !detent__may_land_on(context, member, found.hit.normal)) {
        return drag->now.total;
    }
    if (context->settings.grid_on_surface && dt_context_wants(context, DETENT_ELEMENT_GRID)) {
        detent__round_on_surface(context, &found.hit);
    }
    if (drag->now.element != DETENT_ELEMENT_FACE) { /* The first to land speaks for the drag. */
        drag->now.element = DETENT_ELEMENT_FACE;
        drag->now.target = found;
        drag->now.normal = found.hit.normal;
        drag->now.guide_count = 0;
    }
    dt_lander lander = {member, detent__drag_shapes(context, member), member->origin,
                        detent__base_rests(context), true};
    return detent__land_on_face(context, &lander, found.hit.point, found.hit.normal);
}

dt_total detent__move_member(detent_context *context, const dt_member *member) {
    const dt_drag *drag = &context->drag;
    if (drag->setup.operation == DETENT_DROP || drag->input.dropped) {
        return detent__move_down(context, detent__drag_shapes(context, member), member->origin,
                                 drag->now.total);
    }
    return project_member(context, member);
}
