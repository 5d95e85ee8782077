#include "solve/query.h"

#include "base/assert.h"

dt_constraint detent__constraint_of(const dt_drag_setup *setup, const dt_drag_input *input) {
    dt_constraint constraint = {.frame = dt_identity};
    if (input->space != DETENT_WORLD) {
        constraint.frame = input->space == DETENT_LOCAL ? setup->local_axes : setup->grid_axes;
    }
    unsigned axes = constraint.axes = input->constraint == DETENT_FREE ? 7u : (unsigned)input->constraint;
    DT_ASSERT(axes <= 7);
    constraint.freedom = (int)((axes & 1) + (axes >> 1 & 1) + (axes >> 2));
    unsigned bit = constraint.freedom == 1 ? axes : 7u & ~axes;
    constraint.direction = constraint.frame.axis[bit >> 1];
    return constraint;
}

detent_vec3 detent__constrain(const dt_constraint *constraint, detent_vec3 v) {
    if (constraint->freedom == 3) {
        return v;
    }
    detent_vec3 along = dt_scale(constraint->direction, dt_dot(v, constraint->direction));
    return constraint->freedom == 2 ? dt_sub(v, along) : along;
}

dt_shape_span detent__query_shapes(const dt_query *query, const dt_member *member) {
    const dt_shapes *all = &query->selection->shapes;
    /* What the host attached to a selection of one is part of that one. */
    if (!member || query->selection->count == 1 || all->count == 0) {
        return (dt_shape_span){query->scene, all->items, all->count};
    }
    DT_ASSERT(member->first_shape + member->shape_count <= all->count);
    return (dt_shape_span){query->scene, all->items + member->first_shape, member->shape_count};
}

detent_box detent__query_box(const dt_query *query, const dt_affine *axes) {
    dt_workspace *known = query->workspace;
    if (!dt_equal(known->box_axes.axis[0], axes->axis[0]) ||
        !dt_equal(known->box_axes.axis[1], axes->axis[1])) {
        detent_box box =
            detent__shapes_bounds(detent__query_shapes(query, NULL), query->setup->pivot, axes->axis);
        known->box = dt_box_is_empty(box) ? (detent_box){{0, 0, 0}, {0, 0, 0}} : box;
        known->box_axes = *axes;
    }
    return known->box;
}

static detent_vec3 selection_center(const dt_query *query) {
    dt_workspace *known = query->workspace;
    if (!known->has_center) {
        dt_affine world = dt_identity;
        known->center = dt_add(query->setup->pivot, dt_box_center(detent__query_box(query, &world)));
        known->has_center = true;
    }
    return known->center;
}

static dt_base base_at(detent_vec3 point) {
    return (dt_base){.fixed = point, .anchor = point, .aiming = point, .on_grid = point};
}

/* With `auto`, a free move holds the selection where it was grabbed. */
static void resolve_auto(const dt_query *query, dt_base *base) {
    const dt_grab *grab = &query->setup->grab;
    base->closest = base->rests = true;
    base->on_grid = query->selection->members[0].origin;
    if (query->setup->operation != DETENT_MOVE || !dt_query_is_free(query)) {
        return;
    }
    base->anchor = grab->point;
    if (grab->element != DETENT_ELEMENT_NONE && grab->element != DETENT_ELEMENT_FACE) {
        base->aiming = grab->point;
        base->grabbed = base->anchored = true;
    }
}

static dt_base resolve_base(const dt_query *query) {
    const dt_grab *picked = &query->input->picked;
    int setting = query->settings->base;
    dt_base base = base_at(query->setup->pivot);
    if (query->selection->count == 0) { /* Widgets have no base but their pivot. */
        return base;
    }
    if (picked->element != DETENT_ELEMENT_NONE || setting == DT_BASE_POINTER) {
        base = base_at(picked->element != DETENT_ELEMENT_NONE ? picked->point : query->setup->grab.point);
        base.anchored = true;
    } else if (setting == DT_BASE_CENTER || setting == DT_BASE_ACTIVE) {
        base = base_at(setting == DT_BASE_CENTER ? selection_center(query)
                                                 : query->selection->members[0].origin);
        base.anchor = query->setup->pivot;
    } else if (setting == DT_BASE_AUTO) {
        resolve_auto(query, &base);
    } else {
        base.closest = setting == DT_BASE_CLOSEST;
        base.rests = setting == DT_BASE_CONTACT;
    }
    return base;
}

void detent__query_derive(dt_query *query) {
    query->constraint = detent__constraint_of(query->setup, query->input);
    query->base = resolve_base(query);
    query->raw = (dt_raw_motion){.swept = query->input->swept, .spoke = query->input->spoke, .factor = 1};
    detent__query_aim(query, query->base.fixed, query->base.fixed, false);
}

void detent__query_aim(dt_query *query, detent_vec3 foot, detent_vec3 base, bool from_base) {
    const dt_view *view = &query->setup->view;
    query->aim = (dt_aim){query->input->pointer.now, base, foot, false};
    if (from_base) {
        query->aim.pixel = dt_view_project(view, base);
        query->aim.lost = query->settings->project_from_view && !dt_view_in_front(view, base);
    }
}

detent_vec3 detent__base_for(const dt_query *query, const detent_hit *hit, detent_vec3 unmoved) {
    const dt_base *base = &query->base;
    bool box_to_box = hit->element == DETENT_ELEMENT_BOUNDS; /* So that bevelled pieces meet. */
    if (!base->closest || (base->grabbed && !box_to_box)) {
        return base->aiming;
    }
    dt_shape_span shapes = detent__query_shapes(query, NULL);
    detent_vec3 nearest = query->setup->pivot;
    if (box_to_box) {
        detent__shapes_nearest_bounds_point(shapes, base->grabbed ? base->aiming : unmoved, &nearest);
    } else {
        detent__shapes_nearest_vertex(shapes, unmoved, HUGE_VAL, &nearest);
    }
    return nearest;
}
