/* What a proposal does to each widget. Each has its own size and parent, so each is rounded for itself. */
#include "solve/widgets.h"

/* An offset or an extent on one axis. `value` is `start` plus `total`, but exact where it was rounded. */
typedef struct dt_amount {
    double start, total, value;
} dt_amount;

static dt_amount amount_of(double start, double raw) {
    return (dt_amount){start, raw, start + raw};
}

/* The grid rounds the result to the step's multiples, and the increment the total. Both keep above `least`.
 */
static void amount_round(dt_amount *amount, detent_element by, double step, double least) {
    if (by != DETENT_ELEMENT_GRID && by != DETENT_ELEMENT_INCREMENT) {
        return;
    }
    bool grid = by == DETENT_ELEMENT_GRID;
    double from = grid ? 0 : amount->start;
    double rounded =
        dt_max(detent_round(grid ? amount->value : amount->total, step), ceil((least - from) / step) * step);
    if (isfinite(rounded)) {
        amount->value = from + rounded;
        amount->total = grid ? rounded - amount->start : rounded;
    }
}

/* Adds pixels to a pair of fields, of which a stretched one holds a ratio. Zero leaves a field's bits alone.
 */
static detent_vec2 widget_add(const dt_dragged_widget *member, detent_vec2 field, detent_vec2 pixels) {
    double sum[2] = {field.x, field.y};
    for (int axis = 0; axis < 2; axis++) {
        double unit = dt_widget_stretches(&member->before, axis) ? dt_part2(member->parent.extent, axis) : 1;
        double added = dt_part2(pixels, axis) / unit;
        if (added != 0 && isfinite(added)) {
            sum[axis] += added;
        }
    }
    return dt_vec2(sum[0], sum[1]);
}

unsigned detent__widget_axes(const dt_query *query, const dt_dragged_widget *member) {
    detent_vec2 lock = dt_widget_lock(query);
    if (query->widgets->grip == DETENT_GRIP_MOVE) {
        return (unsigned)(lock.y == 0) | (unsigned)(lock.x == 0) << 1;
    }
    if (query->widgets->grip != DETENT_GRIP_SCALE) {
        detent_vec2 sides = dt_grip_sides(query->widgets->grip);
        return (unsigned)(sides.x != 0) | (unsigned)(sides.y != 0) << 1;
    }
    if (query->constraint.freedom != 1) {
        return 3;
    }
    /* A lock goes to whichever of the widget's own axes is nearest to it. */
    lock = dt_unturn2(dt_direction2(member->before.rotation), dt_unturn2(member->turn, lock));
    return fabs(lock.x) >= fabs(lock.y) ? 1 : 2;
}

/* How far the active widget's offset goes on each axis. The others go as far. */
static void move_amounts(const dt_query *query, const dt_widget_snap *snap, dt_amount amounts[2]) {
    const dt_dragged_widget *lead = dt_lead_widget(query);
    detent_vec2 start = detent__widget_in_pixels(&lead->before, &lead->parent).offset;
    detent_vec2 raw = dt_vec2(query->raw.shift.x, query->raw.shift.y);
    detent_vec2 lock = dt_widget_lock(query);
    unsigned axes = detent__widget_axes(query, lead);
    double step = query->settings->widget_step;
    for (int axis = 0; axis < 2; axis++) {
        amounts[axis] = amount_of(dt_part2(start, axis), dt_part2(raw, axis));
        if (axes == 0) { /* No grid lies along a turned widget's own axis, so the distance is rounded. */
            dt_amount distance = amount_of(0, dt_dot2(raw, lock));
            amount_round(&distance, snap->by[axis], step, -HUGE_VAL);
            amounts[axis] = amount_of(amounts[axis].start, distance.total * dt_part2(lock, axis));
        } else if (snap->by[axis] == DETENT_ELEMENT_GUIDE) {
            amounts[axis].total += snap->shift[axis];
            amounts[axis].value += snap->shift[axis];
        } else if (axes >> axis & 1) {
            amount_round(&amounts[axis], snap->by[axis], step, -HUGE_VAL);
        }
    }
}

/* Returns how far it went, in its parent's space. */
static detent_vec2 move_widget(const dt_query *query, const dt_widget_snap *snap,
                               const dt_dragged_widget *member, detent_widget *after) {
    dt_amount amounts[2];
    move_amounts(query, snap, amounts);
    unsigned axes = detent__widget_axes(query, member);
    detent_vec2 raw = dt_unturn2(member->turn, dt_vec2(query->raw.shift.x, query->raw.shift.y));
    detent_vec2 snapped = dt_unturn2(member->turn, dt_vec2(amounts[0].total, amounts[1].total));
    /* A stretched axis follows the pointer. On a slanting lock both do, or the widget would leave the line.
     */
    bool loose_x = after->stretch_x;
    bool loose_y = after->stretch_y;
    if (axes != 3 && raw.x != 0 && raw.y != 0) {
        loose_x = loose_y = loose_x || loose_y;
    }
    detent_vec2 way = dt_vec2(loose_x ? raw.x : snapped.x, loose_y ? raw.y : snapped.y);
    after->offset = widget_add(member, after->offset, way);
    /* The active widget gets the rounded value itself, which the sum may miss by a bit. */
    unsigned exact = member == dt_lead_widget(query) ? axes : 0;
    if ((exact & 1) && way.x != 0 && !after->stretch_x) {
        after->offset.x = amounts[0].value;
    }
    if ((exact & 2) && way.y != 0 && !after->stretch_y) {
        after->offset.y = amounts[1].value;
    }
    return way;
}

/* Grows a widget by `raw` pixels, snapped. Its centre moves toward `sides` by half of that. Returns the
 * growth. */
static detent_vec2 grow_widget(const dt_query *query, const dt_widget_snap *snap,
                               const dt_dragged_widget *member, detent_vec2 raw, detent_widget *after) {
    detent_vec2 sides = dt_grip_sides(query->widgets->grip);
    detent_vec2 start = detent__widget_in_pixels(after, &member->parent).extent;
    dt_amount amounts[2];
    for (int axis = 0; axis < 2; axis++) {
        double extent = dt_part2(start, axis);
        double least = dt_min(extent, DT_WIDGET_LEAST);
        double wanted = dt_part2(raw, axis) + dt_part2(sides, axis) * snap->shift[axis];
        amounts[axis] = amount_of(extent, dt_max(wanted, least - extent));
        if ((detent__widget_axes(query, member) >> axis & 1) && !dt_widget_stretches(after, axis)) {
            amount_round(&amounts[axis], snap->by[axis], query->settings->widget_step, least);
        }
    }
    detent_vec2 growth = dt_vec2(amounts[0].total, amounts[1].total);
    detent_vec2 ratios = widget_add(member, after->extent, growth);
    after->extent = dt_vec2(after->stretch_x ? dt_max(ratios.x, 0) : amounts[0].value,
                            after->stretch_y ? dt_max(ratios.y, 0) : amounts[1].value);
    detent_vec2 outward =
        dt_turn2(dt_direction2(after->rotation), dt_vec2(sides.x * growth.x, sides.y * growth.y));
    after->offset = widget_add(member, after->offset, dt_scale2(dt_sub2(outward, growth), 0.5));
    return growth;
}

/* Scales a widget about its own centre. Returns the factor that it got. */
static double scale_widget(const dt_query *query, const dt_widget_snap *snap, const dt_dragged_widget *member,
                           detent_widget *after) {
    unsigned axes = detent__widget_axes(query, member);
    detent_vec2 extent = detent__widget_in_pixels(after, &member->parent).extent;
    detent_vec2 raw =
        dt_scale2(dt_vec2(axes & 1 ? extent.x : 0, axes & 2 ? extent.y : 0), query->raw.factor - 1);
    detent_vec2 growth = grow_widget(query, snap, member, raw, after);
    int axis = !(axes & 1);
    return dt_part2(extent, axis) > 0 ? 1 + dt_part2(growth, axis) / dt_part2(extent, axis)
                                      : query->raw.factor;
}

void detent__widget_total(const dt_query *query, dt_proposal *proposal) {
    const dt_dragged_widget *lead = dt_lead_widget(query);
    detent_widget after = lead->before;
    if (query->widgets->grip == DETENT_GRIP_MOVE) {
        detent_vec2 way = move_widget(query, &proposal->widget, lead, &after);
        proposal->total = dt_total_shift(dt_vec3(way.x, way.y, 0));
    } else if (query->widgets->grip == DETENT_GRIP_SCALE) {
        proposal->factor = scale_widget(query, &proposal->widget, lead, &after);
        proposal->total = detent__total_stretch(query->setup->pivot, &query->constraint.frame,
                                                query->constraint.axes & DETENT_PLANE_XY, proposal->factor);
    }
}

/* How far a rotation or scale about the pivot carries a member's centre. */
static detent_vec2 way_about_pivot(const dt_query *query, const dt_proposal *proposal,
                                   const dt_dragged_widget *member) {
    detent_vec2 pivot = dt_vec2(query->setup->pivot.x, query->setup->pivot.y);
    detent_vec2 arm = query->setup->individual ? dt_vec2(0, 0) : dt_sub2(member->center, pivot);
    if (query->widgets->grip == DETENT_GRIP_ROTATE) {
        return dt_sub2(dt_turn2(dt_direction2(proposal->angle), arm), arm);
    }
    detent_vec2 lock = dt_widget_lock(query);
    return dt_scale2(query->constraint.freedom == 1 ? dt_scale2(lock, dt_dot2(arm, lock)) : arm,
                     proposal->factor - 1);
}

detent_widget detent__widget_edit(const dt_query *query, const dt_proposal *proposal,
                                  const dt_dragged_widget *member) {
    detent_grip grip = query->widgets->grip;
    detent_widget after = member->before;
    if (grip == DETENT_GRIP_MOVE) {
        move_widget(query, &proposal->widget, member, &after);
    } else if (grip == DETENT_GRIP_SCALE) {
        scale_widget(query, &proposal->widget, member, &after);
    } else if (grip != DETENT_GRIP_ROTATE) {
        grow_widget(query, &proposal->widget, member, dt_vec2(query->raw.shift.x, query->raw.shift.y),
                    &after);
    } else if (proposal->angle != 0) {
        after.rotation += proposal->angle;
    }
    if (grip == DETENT_GRIP_SCALE || grip == DETENT_GRIP_ROTATE) {
        detent_vec2 way = dt_unturn2(member->turn, way_about_pivot(query, proposal, member));
        after.offset = widget_add(member, after.offset, way);
    }
    /* It must be fit to come back in the next canvas. */
    detent_widget pixels = detent__widget_in_pixels(&after, &member->parent);
    bool valid = detent__widget_check(&after) == DETENT_OK && detent__widget_check(&pixels) == DETENT_OK;
    return valid ? after : member->before;
}
