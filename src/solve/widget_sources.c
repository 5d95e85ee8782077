/* The sources of a widget's move, resize or scale. They decide how each axis snaps. */
#include "solve/motion.h"
#include "solve/widgets.h"

#include <string.h>

static detent_vec2 raw_widget_way(const dt_query *query, detent_vec2 pointer_way) {
    const dt_typed *typed = &query->input->typed;
    detent_vec2 lock = dt_widget_lock(query);
    bool locked = query->constraint.freedom == 1;
    if (dt_query_is_typed(query)) {
        double first = detent__typed_value(typed, 0, 0);
        return locked ? dt_scale2(lock, first) : dt_vec2(first, detent__typed_value(typed, 1, 0));
    }
    return locked ? dt_scale2(lock, dt_dot2(pointer_way, lock)) : pointer_way;
}

static detent_vec2 raw_widget_growth(const dt_query *query, detent_vec2 pointer_way) {
    detent_vec2 sides = dt_grip_sides(query->widgets->grip);
    if (dt_query_is_typed(query)) {
        return dt_scale2(dt_vec2(fabs(sides.x), fabs(sides.y)),
                         detent__typed_value(&query->input->typed, 0, 0));
    }
    detent_vec2 way = dt_unturn2(dt_direction2(dt_lead_widget(query)->before.rotation), pointer_way);
    return dt_vec2(sides.x * way.x, sides.y * way.y);
}

/* The raw shift is how far a move goes, or how much a resize grows. */
static void follow_widget(dt_query *query) {
    const dt_widget_drag *widgets = query->widgets;
    if (widgets->grip == DETENT_GRIP_SCALE) {
        query->raw.factor = dt_max(detent__motion_factor(query), 0);
        return;
    }
    detent_vec2 pixels = dt_unturn2(dt_lead_widget(query)->parent.right,
                                    dt_sub2(query->input->pointer.now, query->input->start));
    detent_vec2 way = dt_vec2(pixels.x / widgets->zoom, pixels.y / widgets->zoom);
    way = widgets->grip == DETENT_GRIP_MOVE ? raw_widget_way(query, way) : raw_widget_growth(query, way);
    query->raw.shift = dt_vec3(way.x, way.y, 0);
}

/* Moves the box, or the sides of it that are held, by the raw motion, and says how far each axis may snap. */
static void aim_guides(const dt_query *query, dt_guide_query *guides) {
    const detent_widget *lead = &dt_lead_widget(query)->before;
    unsigned axes = detent__widget_axes(query, dt_lead_widget(query));
    double reach = query->settings->radius * query->setup->view.ui_scale / query->widgets->zoom;
    for (int axis = 0; axis < 2; axis++) {
        double raw = dt_component(query->raw.shift, axis);
        double *low = &guides->moving.lo[axis];
        double *high = &guides->moving.hi[axis];
        guides->reach[axis] = (axes >> axis & 1) && !dt_widget_stretches(lead, axis) ? reach : 0;
        if (query->widgets->grip == DETENT_GRIP_MOVE) {
            *low += raw;
            *high += raw;
            continue;
        }
        double side = dt_part2(dt_grip_sides(query->widgets->grip), axis);
        *(side < 0 ? low : high) += side * raw;
        guides->only[axis] = side < 0 ? DT_GUIDE_LOW : DT_GUIDE_HIGH;
        guides->reach[axis] = dt_min(guides->reach[axis], *high - *low - DT_WIDGET_LEAST);
    }
}

static detent_verdict widget_along_guides(const dt_query *query, dt_proposal *proposal) {
    const dt_widget_drag *widgets = query->widgets;
    const dt_dragged_widget *lead = dt_lead_widget(query);
    /* A side can line up only if the widget is square to its parent. */
    bool is_square = fmod(lead->before.rotation, 360) == 0;
    if (widgets->grip == DETENT_GRIP_SCALE || (widgets->grip != DETENT_GRIP_MOVE && !is_square)) {
        return DT_REFUSED;
    }
    dt_guide_box parent = {{0, 0, 0}, {lead->parent.extent.x, lead->parent.extent.y, 0}};
    dt_guide_query guides = {.moving = widgets->box,
                             .neighbours = widgets->neighbours,
                             .count = widgets->neighbour_count,
                             .container = &parent};
    dt_guide_answer answer;
    aim_guides(query, &guides);
    if (!detent__guides_solve(&guides, &answer)) {
        return DT_REFUSED;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (answer.snapped[axis]) {
            proposal->widget.by[axis] = DETENT_ELEMENT_GUIDE;
            proposal->widget.shift[axis] = answer.shift[axis];
        }
    }
    proposal->element = DETENT_ELEMENT_GUIDE;
    proposal->guide_count = answer.line_count;
    memcpy(proposal->guides, answer.lines, answer.line_count * sizeof *answer.lines);
    detent__widget_total(query, proposal);
    return DT_ACCEPTED;
}

static detent_verdict round_widget_by(const dt_query *query, detent_element element, dt_proposal *proposal) {
    const dt_dragged_widget *lead = dt_lead_widget(query);
    if (query->settings->widget_step <= 0) {
        return DT_REFUSED;
    }
    /* A stretched axis is never rounded, so the drag counts as snapped only if the active widget has another.
     */
    unsigned axes = detent__widget_axes(query, lead);
    unsigned stretched = (unsigned)lead->before.stretch_x | (unsigned)lead->before.stretch_y << 1;
    if (axes ? (axes & ~stretched) != 0 : stretched == 0) {
        proposal->element = element;
    }
    proposal->widget.by[0] = proposal->widget.by[1] = element;
    detent__widget_total(query, proposal);
    return DT_ACCEPTED;
}

static detent_verdict widget_to_grid(const dt_query *query, dt_proposal *proposal) {
    return round_widget_by(query, DETENT_ELEMENT_GRID, proposal);
}

static detent_verdict widget_by_steps(const dt_query *query, dt_proposal *proposal) {
    return round_widget_by(query, DETENT_ELEMENT_INCREMENT, proposal);
}

static detent_verdict widget_unsnapped(const dt_query *query, dt_proposal *proposal) {
    if (!query->input->moved && !dt_query_is_typed(query)) {
        return DT_REFUSED;
    }
    detent__widget_total(query, proposal);
    return DT_ACCEPTED;
}

static const dt_source widget_guides = {.elements = DETENT_ELEMENT_GUIDE, .build_on = widget_along_guides};
static const dt_source widget_grid = {.elements = DETENT_ELEMENT_GRID, .propose = widget_to_grid};
static const dt_source widget_steps = {.elements = DETENT_ELEMENT_INCREMENT, .propose = widget_by_steps};
static const dt_source widget_raw = {.propose = widget_unsnapped};
static const dt_source *const widget_sources[] = {&widget_guides, &widget_grid, &widget_steps, &widget_raw,
                                                  NULL};
const dt_solver detent__widget_solver = {follow_widget, widget_sources};
