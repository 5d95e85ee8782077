/* What the pointer does to widgets: a typed value, else on each axis a guide, the grid or the step. */
#include "drag/context.h"
#include "solve/motion.h"

#include <string.h>

/* No drag makes a widget smaller than this many canvas pixels, or turns it inside out. */
#define DT_WIDGET_LEAST 1.0

/* An offset or an extent on one axis. `value` is `start` plus `total`, but exact where it was rounded. */
typedef struct dt_amount {
    double start, raw, total, value;
} dt_amount;

static dt_amount amount_of(double start, double raw) {
    return (dt_amount){start, raw, raw, start + raw};
}

static double widget_part(detent_vec2 v, int axis) {
    return axis ? v.y : v.x;
}

static bool widget_stretches(const detent_widget *widget, int axis) {
    return axis ? widget->stretch_y : widget->stretch_x;
}

static const dt_dragged_widget *widget_lead(const detent_context *context) {
    return &context->drag.widgets.members[context->drag.widgets.lead];
}

static bool widget_snaps_to(const detent_context *context, uint32_t elements) {
    return detent_context_active(context) && dt_context_wants(context, elements) &&
           !dt_typed_any(&context->drag.input.typed);
}

/* Rounds the result to the step's multiples, or else the total to the step, and keeps it above `least`. */
static void amount_round(detent_context *context, dt_amount *amount, double least, bool report) {
    double step = context->settings.widget_step;
    if (step <= 0 || !widget_snaps_to(context, DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT)) {
        return;
    }
    bool grid = dt_context_wants(context, DETENT_ELEMENT_GRID);
    double from = grid ? 0 : amount->start;
    double rounded =
        dt_max(detent_round(grid ? amount->value : amount->raw, step), ceil((least - from) / step) * step);
    if (isfinite(rounded)) {
        amount->value = from + rounded;
        amount->total = grid ? rounded - amount->start : rounded;
    }
    if (report && context->drag.now.element == DETENT_ELEMENT_NONE) {
        context->drag.now.element = grid ? DETENT_ELEMENT_GRID : DETENT_ELEMENT_INCREMENT;
    }
}

static void amount_shift(dt_amount *amount, double shift) {
    amount->total += shift;
    amount->value += shift;
}

/* Asks for guides on the axes that `query` has a reach for, and keeps their lines for the overlay. */
static dt_guide_answer widget_guides(detent_context *context, dt_guide_query query) {
    const dt_widget_drag *widgets = &context->drag.widgets;
    dt_drag_outcome *now = &context->drag.now;
    detent_vec2 room = widget_lead(context)->parent.extent;
    dt_guide_box parent = {{0, 0, 0}, {room.x, room.y, 0}};
    dt_guide_answer answer;
    query.neighbours = widgets->neighbours;
    query.count = widgets->neighbour_count;
    query.container = &parent;
    if (detent__guides_solve(&query, &answer)) {
        now->element = DETENT_ELEMENT_GUIDE;
        now->guide_count = answer.line_count;
        memcpy(now->guides, answer.lines, answer.line_count * sizeof *answer.lines);
    }
    return answer;
}

static double widget_reach(const detent_context *context, int axis) {
    bool on = widget_snaps_to(context, DETENT_ELEMENT_GUIDE) &&
              !widget_stretches(&widget_lead(context)->before, axis);
    return on ? context->settings.radius * context->drag.setup.view.ui_scale / context->drag.widgets.zoom : 0;
}

/* A way on screen as a way in the drag's world. */
static detent_vec2 widget_way(const detent_context *context, detent_vec2 from, detent_vec2 to) {
    detent_vec2 pixels = dt_unturn2(widget_lead(context)->parent.right, dt_sub2(to, from));
    return dt_vec2(pixels.x / context->drag.widgets.zoom, pixels.y / context->drag.widgets.zoom);
}

static detent_vec2 widget_pointer_way(const detent_context *context) {
    return widget_way(context, context->drag.input.start, context->drag.input.pointer.now);
}

/* The unit direction that the drag is locked to; zero if it is free. */
static detent_vec2 widget_lock(const dt_drag *drag) {
    detent_vec3 direction = dt_drag_direction(drag);
    return dt_drag_freedom(drag) == 1 ? dt_vec2(direction.x, direction.y) : dt_vec2(0, 0);
}

/* Adds pixels to a pair of fields, of which a stretched one holds a ratio. Zero leaves a field's bits alone.
 */
static detent_vec2 widget_add(const dt_dragged_widget *member, detent_vec2 field, detent_vec2 pixels) {
    double sum[2] = {field.x, field.y};
    for (int axis = 0; axis < 2; axis++) {
        double unit = widget_stretches(&member->before, axis) ? widget_part(member->parent.extent, axis) : 1;
        double added = widget_part(pixels, axis) / unit;
        sum[axis] = added != 0 && isfinite(added) ? sum[axis] + added : sum[axis];
    }
    return dt_vec2(sum[0], sum[1]);
}

static void widget_shift(dt_dragged_widget *member, detent_vec2 way) {
    member->after.offset = widget_add(member, member->after.offset, dt_unturn2(member->turn, way));
}

static detent_vec2 move_raw_way(const detent_context *context, detent_vec2 lock) {
    const dt_typed *typed = &context->drag.input.typed;
    bool locked = lock.x != 0 || lock.y != 0;
    if (dt_typed_any(typed)) {
        double first = detent__typed_value(typed, 0, 0);
        return locked ? dt_scale2(lock, first) : dt_vec2(first, detent__typed_value(typed, 1, 0));
    }
    detent_vec2 way = widget_pointer_way(context);
    return locked ? dt_scale2(lock, dt_dot2(way, lock)) : way;
}

/* Snaps the axes that move. */
static void move_snap(detent_context *context, const bool *moves, dt_amount *amounts) {
    dt_guide_query query = {.moving = context->drag.widgets.box};
    for (int axis = 0; axis < 2; axis++) {
        query.moving.lo[axis] += amounts[axis].raw;
        query.moving.hi[axis] += amounts[axis].raw;
        query.reach[axis] = moves[axis] ? widget_reach(context, axis) : 0;
    }
    dt_guide_answer answer = widget_guides(context, query);
    for (int axis = 0; axis < 2; axis++) {
        if (answer.snapped[axis]) {
            amount_shift(&amounts[axis], answer.shift[axis]);
        } else if (moves[axis]) {
            amount_round(context, &amounts[axis], -HUGE_VAL,
                         !widget_stretches(&widget_lead(context)->before, axis));
        }
    }
}

/* Along a turned widget's own axis the distance is rounded, as no grid or guide lies along that way. */
static void move_snap_oblique(detent_context *context, detent_vec2 lock, dt_amount *amounts) {
    const detent_widget *lead = &widget_lead(context)->before;
    dt_amount distance = amount_of(0, dt_dot2(dt_vec2(amounts[0].raw, amounts[1].raw), lock));
    amount_round(context, &distance, -HUGE_VAL, !lead->stretch_x && !lead->stretch_y);
    for (int axis = 0; axis < 2; axis++) {
        amounts[axis].total = distance.total * widget_part(lock, axis);
        amounts[axis].value = amounts[axis].start + amounts[axis].total;
    }
}

/* Returns how far it went, in its parent's space. */
static detent_vec2 move_member(dt_dragged_widget *member, const dt_amount *amounts, bool locked) {
    detent_vec2 raw = dt_unturn2(member->turn, dt_vec2(amounts[0].raw, amounts[1].raw));
    detent_vec2 snapped = dt_unturn2(member->turn, dt_vec2(amounts[0].total, amounts[1].total));
    bool loose_x = member->before.stretch_x;
    bool loose_y = member->before.stretch_y;
    if (locked && raw.x != 0 && raw.y != 0) {
        loose_x = loose_y = loose_x || loose_y;
    }
    detent_vec2 way = dt_vec2(loose_x ? raw.x : snapped.x, loose_y ? raw.y : snapped.y);
    member->after.offset = widget_add(member, member->before.offset, way);
    return way;
}

static void widgets_move(detent_context *context) {
    dt_widget_drag *widgets = &context->drag.widgets;
    dt_dragged_widget *lead = &widgets->members[widgets->lead];
    detent_vec2 lock = widget_lock(&context->drag);
    detent_vec2 raw = move_raw_way(context, lock);
    detent_vec2 start = detent__widget_in_pixels(&lead->before, &lead->parent).offset;
    dt_amount amounts[2] = {amount_of(start.x, raw.x), amount_of(start.y, raw.y)};
    const bool moves[2] = {lock.y == 0, lock.x == 0};
    if (moves[0] || moves[1]) {
        move_snap(context, moves, amounts);
    } else {
        move_snap_oblique(context, lock, amounts);
    }
    for (size_t i = 0; i < widgets->count; i++) {
        if (!widgets->members[i].carried) {
            move_member(&widgets->members[i], amounts, !moves[0] || !moves[1]);
        }
    }
    detent_vec2 way = move_member(lead, amounts, !moves[0] || !moves[1]);
    lead->after.offset.x =
        moves[0] && way.x != 0 && !lead->before.stretch_x ? amounts[0].value : lead->after.offset.x;
    lead->after.offset.y =
        moves[1] && way.y != 0 && !lead->before.stretch_y ? amounts[1].value : lead->after.offset.y;
    context->drag.now.total = dt_total_shift(dt_vec3(way.x, way.y, 0));
}

/*
 * Grows a widget by `raw` pixels, rounded on the axes that `rounds` names. Its
 * centre moves toward `sides` by half of that. Returns the growth.
 */
static detent_vec2 resize_member(detent_context *context, dt_dragged_widget *member, detent_vec2 raw,
                                 const bool *rounds, detent_vec2 sides) {
    detent_vec2 start = detent__widget_in_pixels(&member->before, &member->parent).extent;
    dt_amount amounts[2];
    for (int axis = 0; axis < 2; axis++) {
        double extent = widget_part(start, axis);
        double least = dt_min(extent, DT_WIDGET_LEAST);
        amounts[axis] = amount_of(extent, dt_max(widget_part(raw, axis), least - extent));
        if (rounds[axis] && !widget_stretches(&member->before, axis)) {
            amount_round(context, &amounts[axis], least, member == widget_lead(context));
        }
    }
    detent_vec2 growth = dt_vec2(amounts[0].total, amounts[1].total);
    detent_vec2 ratios = widget_add(member, member->before.extent, growth);
    member->after.extent = dt_vec2(member->before.stretch_x ? dt_max(ratios.x, 0) : amounts[0].value,
                                   member->before.stretch_y ? dt_max(ratios.y, 0) : amounts[1].value);
    detent_vec2 outward =
        dt_turn2(dt_direction2(member->before.rotation), dt_vec2(sides.x * growth.x, sides.y * growth.y));
    member->after.offset =
        widget_add(member, member->before.offset, dt_scale2(dt_sub2(outward, growth), 0.5));
    return growth;
}

/* Guides for the sides that move, if the widget is square to its parent. Adds their shift to the growth. */
static dt_guide_answer resize_guides(detent_context *context, detent_vec2 sides, detent_vec2 *growth) {
    dt_guide_query query = {.moving = context->drag.widgets.box};
    bool square = fmod(widget_lead(context)->before.rotation, 360) == 0;
    for (int axis = 0; axis < 2; axis++) {
        double side = widget_part(sides, axis);
        *(side < 0 ? &query.moving.lo[axis] : &query.moving.hi[axis]) += side * widget_part(*growth, axis);
        double reach = dt_min(widget_reach(context, axis),
                              query.moving.hi[axis] - query.moving.lo[axis] - DT_WIDGET_LEAST);
        query.only[axis] = side < 0 ? DT_GUIDE_LOW : DT_GUIDE_HIGH;
        query.reach[axis] = square && side != 0 ? reach : 0;
    }
    dt_guide_answer answer = widget_guides(context, query);
    *growth = dt_add2(*growth, dt_vec2(sides.x * answer.shift[0], sides.y * answer.shift[1]));
    return answer;
}

static void widgets_resize(detent_context *context) {
    dt_widget_drag *widgets = &context->drag.widgets;
    const dt_typed *typed = &context->drag.input.typed;
    detent_vec2 sides = dt_grip_sides(widgets->grip);
    detent_vec2 way =
        dt_unturn2(dt_direction2(widget_lead(context)->before.rotation), widget_pointer_way(context));
    detent_vec2 growth = dt_typed_any(typed) ? dt_scale2(dt_vec2(fabs(sides.x), fabs(sides.y)),
                                                         detent__typed_value(typed, 0, 0))
                                             : dt_vec2(sides.x * way.x, sides.y * way.y);
    dt_guide_answer guides = resize_guides(context, sides, &growth);
    const bool rounds[2] = {sides.x != 0 && !guides.snapped[0], sides.y != 0 && !guides.snapped[1]};
    for (size_t i = 0; i < widgets->count; i++) {
        if (!widgets->members[i].carried) {
            resize_member(context, &widgets->members[i], growth, rounds, sides);
        }
    }
}

static dt_motion widget_motion(const dt_drag *drag) {
    return (dt_motion){&drag->setup.view, drag->setup.pivot, drag->input.start, drag->input.pointer.now};
}

static detent_vec2 widget_arm(const dt_drag *drag, const dt_dragged_widget *member) {
    return drag->setup.individual
               ? dt_vec2(0, 0)
               : dt_sub2(member->center, dt_vec2(drag->setup.pivot.x, drag->setup.pivot.y));
}

static double scale_raw_factor(const dt_drag *drag) {
    dt_motion motion = widget_motion(drag);
    if (dt_typed_any(&drag->input.typed)) {
        return detent__typed_value(&drag->input.typed, 0, 1);
    }
    return dt_drag_freedom(drag) == 1 ? detent__motion_factor_along(&motion, dt_drag_direction(drag))
                                      : detent__motion_factor_on_screen(&motion);
}

/* A lock goes to whichever of the widget's own axes is nearest to it. Returns the factor that it got. */
static double scale_member(detent_context *context, dt_dragged_widget *member, double factor) {
    detent_vec2 lock = dt_unturn2(member->turn, widget_lock(&context->drag));
    lock = dt_unturn2(dt_direction2(member->before.rotation), lock);
    bool free = lock.x == 0 && lock.y == 0;
    const bool sizes[2] = {free || fabs(lock.x) >= fabs(lock.y), free || fabs(lock.x) < fabs(lock.y)};
    detent_vec2 extent = detent__widget_in_pixels(&member->before, &member->parent).extent;
    detent_vec2 raw = dt_scale2(dt_vec2(sizes[0] ? extent.x : 0, sizes[1] ? extent.y : 0), factor - 1);
    detent_vec2 growth = resize_member(context, member, raw, sizes, dt_vec2(0, 0));
    int axis = !sizes[0];
    return widget_part(extent, axis) > 0 ? 1 + widget_part(growth, axis) / widget_part(extent, axis) : factor;
}

static void widgets_scale(detent_context *context) {
    dt_widget_drag *widgets = &context->drag.widgets;
    dt_drag *drag = &context->drag;
    detent_vec2 lock = widget_lock(drag);
    double raw = dt_max(scale_raw_factor(drag), 0);
    double factor = scale_member(context, &widgets->members[widgets->lead], raw);
    for (size_t i = 0; i < widgets->count; i++) {
        dt_dragged_widget *member = &widgets->members[i];
        if (!member->carried) {
            detent_vec2 arm = widget_arm(drag, member);
            scale_member(context, member, raw);
            widget_shift(member,
                         dt_scale2(dt_drag_freedom(drag) == 1 ? dt_scale2(lock, dt_dot2(arm, lock)) : arm,
                                   factor - 1));
        }
    }
    drag->now.total = dt_total_between(drag->setup.pivot, drag->setup.pivot);
    drag->now.total.factor = factor;
    drag->now.total.scaled = dt_drag_axes(drag) & DETENT_PLANE_XY;
    drag->now.total.frame = dt_drag_frame(drag);
}

static double rotate_snapped_angle(detent_context *context) {
    dt_drag *drag = &context->drag;
    dt_motion motion = widget_motion(drag);
    drag->input.swept = detent__motion_angle(&motion, dt_axis(2), drag->input.swept, &drag->input.spoke);
    if (dt_typed_any(&drag->input.typed)) {
        return detent__typed_value(&drag->input.typed, 0, 0);
    }
    if (!detent_context_active(context) || context->settings.rotate_step <= 0) {
        return drag->input.swept;
    }
    drag->now.element = DETENT_ELEMENT_INCREMENT;
    return detent_round(drag->input.swept, context->settings.rotate_step);
}

static void widgets_rotate(detent_context *context) {
    dt_widget_drag *widgets = &context->drag.widgets;
    dt_drag *drag = &context->drag;
    double angle = rotate_snapped_angle(context);
    for (size_t i = 0; i < widgets->count && angle != 0; i++) {
        dt_dragged_widget *member = &widgets->members[i];
        if (!member->carried) {
            detent_vec2 arm = widget_arm(drag, member);
            member->after.rotation += angle;
            widget_shift(member, dt_sub2(dt_turn2(dt_direction2(angle), arm), arm));
        }
    }
    drag->now.angle = angle;
    drag->now.axis = dt_axis(2);
    drag->now.spoke = drag->input.spoke;
    drag->now.total = dt_total_between(drag->setup.pivot, drag->setup.pivot);
    drag->now.total.rotation = detent__quat_from_axis(dt_axis(2), angle);
}

static bool widget_differs(const detent_widget *a, const detent_widget *b) {
    return a->offset.x != b->offset.x || a->offset.y != b->offset.y || a->extent.x != b->extent.x ||
           a->extent.y != b->extent.y || a->rotation != b->rotation;
}

detent_result detent__solve_widgets(detent_context *context) {
    dt_widget_drag *widgets = &context->drag.widgets;
    if (!context->drag.input.moved && !dt_typed_any(&context->drag.input.typed)) {
        return DETENT_OK;
    }
    for (size_t i = 0; i < widgets->count; i++) {
        widgets->members[i].after = widgets->members[i].before;
    }
    if (widgets->grip == DETENT_GRIP_MOVE) {
        widgets_move(context);
    } else if (widgets->grip == DETENT_GRIP_ROTATE) {
        widgets_rotate(context);
    } else if (widgets->grip == DETENT_GRIP_SCALE) {
        widgets_scale(context);
    } else {
        widgets_resize(context);
    }
    for (size_t i = 0; i < widgets->count; i++) {
        dt_dragged_widget *member = &widgets->members[i];
        /* A proposal must be fit to come back in the next canvas. */
        detent_widget pixels = detent__widget_in_pixels(&member->after, &member->parent);
        if (detent__widget_check(&member->after) != DETENT_OK || detent__widget_check(&pixels) != DETENT_OK) {
            member->after = member->before;
        }
        context->drag.now.solver_changed |= widget_differs(&member->before, &member->after);
    }
    return DETENT_OK;
}
