/* Beginning a drag of widgets, and reading what it proposes. */
#include "base/sized.h"
#include "drag/context.h"

/* Whether the widget with that number (an index plus 1) or an ancestor is selected. Its chain was checked. */
static bool widgets_follow_selection(const detent_canvas *canvas, const bool *selected, size_t number) {
    detent_widget widget;
    while (number != 0 && !selected[number - 1] &&
           detent__canvas_widget(canvas, number - 1, &widget) == DETENT_OK) {
        number = widget.parent;
    }
    return number != 0;
}

static detent_vec2 widgets_world_point(const dt_widget_drag *widgets, detent_vec2 point) {
    const dt_rect *world = &widgets->members[widgets->lead].parent;
    return dt_unturn2(world->right, dt_sub2(point, world->corner));
}

static void widgets_enclose(const dt_widget_drag *widgets, const dt_rect *rect, dt_guide_box *box) {
    for (int corner = 0; corner < 4; corner++) {
        detent_vec2 point = widgets_world_point(widgets, dt_rect_point(rect, corner & 1, corner >> 1));
        *box = (dt_guide_box){{dt_min(box->lo[0], point.x), dt_min(box->lo[1], point.y), 0},
                              {dt_max(box->hi[0], point.x), dt_max(box->hi[1], point.y), 0}};
    }
}

static dt_guide_box widgets_empty_box(void) {
    return (dt_guide_box){{HUGE_VAL, HUGE_VAL, 0}, {-HUGE_VAL, -HUGE_VAL, 0}};
}

static detent_result widgets_read_members(dt_widget_drag *widgets, const detent_canvas *canvas,
                                          const bool *selected) {
    for (size_t i = widgets->count; i-- > 0;) {
        dt_dragged_widget *member = &widgets->members[i];
        DT_TRY(detent__canvas_widget(canvas, canvas->selection[i], &member->before));
        DT_TRY(detent__canvas_rect(canvas, member->before.parent, &member->parent));
        member->carried = widgets_follow_selection(canvas, selected, member->before.parent);
        widgets->lead = member->carried ? widgets->lead : i;
    }
    widgets->box = widgets_empty_box();
    for (size_t i = 0; i < widgets->count; i++) {
        dt_dragged_widget *member = &widgets->members[i];
        dt_rect rect = detent__widget_rect(&member->before, &member->parent);
        member->center = widgets_world_point(widgets, dt_rect_point(&rect, 0.5, 0.5));
        member->turn = dt_direction2(member->parent.angle - widgets->members[widgets->lead].parent.angle);
        if (widgets->grip == DETENT_GRIP_MOVE ? !member->carried : i == widgets->lead) {
            widgets_enclose(widgets, &rect, &widgets->box);
        }
    }
    return DETENT_OK;
}

/* They are read whatever the settings, since guides may be turned on in the middle of the drag. */
static detent_result widgets_read_neighbours(dt_widget_drag *widgets, const detent_canvas *canvas,
                                             const bool *selected) {
    for (size_t number = 1; number <= canvas->widget_count; number++) {
        dt_rect rect;
        DT_TRY(detent__canvas_rect(canvas, number, &rect));
        if (!rect.hidden && !widgets_follow_selection(canvas, selected, number)) {
            dt_guide_box *box = &widgets->neighbours[widgets->neighbour_count++];
            *box = widgets_empty_box();
            widgets_enclose(widgets, &rect, box);
        }
    }
    return DETENT_OK;
}

static detent_result widgets_read(dt_widget_drag *widgets, dt_memory *memory, const detent_canvas *canvas) {
    widgets->zoom = canvas->zoom;
    widgets->count = canvas->selection_count;
    widgets->neighbour_capacity = canvas->widget_count;
    widgets->members = DT_NEW(memory, dt_dragged_widget, widgets->count);
    widgets->neighbours = DT_NEW(memory, dt_guide_box, widgets->neighbour_capacity);
    bool *selected = DT_NEW(memory, bool, canvas->widget_count);
    detent_result result = DETENT_ERROR_OUT_OF_MEMORY;
    if (widgets->members && widgets->neighbours && selected) {
        for (size_t i = 0; i < canvas->selection_count; i++) {
            selected[canvas->selection[i]] = true;
        }
        result = widgets_read_members(widgets, canvas, selected);
    }
    result = result == DETENT_OK ? widgets_read_neighbours(widgets, canvas, selected) : result;
    DT_RELEASE(memory, selected, canvas->widget_count);
    return result;
}

/* Looks along +Z at the drag's world, so that a right-handed turn is clockwise on screen. */
static detent_view widgets_view(const detent_canvas *canvas, const dt_rect *world) {
    detent_vec2 x = world->right;
    detent_vec2 corner = dt_add2(world->corner, dt_scale2(canvas->origin, 1 / canvas->zoom));
    detent_vec2 clip = dt_vec2(2 * canvas->zoom / canvas->width, -2 * canvas->zoom / canvas->height);
    return DETENT_DESC(detent_view, .width = canvas->width, .height = canvas->height,
                       .ui_scale = canvas->ui_scale,
                       .view = {{x.x, x.y, 0, 0, -x.y, x.x, 0, 0, 0, 0, 1, 0, corner.x, corner.y, 1, 1}},
                       .projection = {{clip.x, 0, 0, 0, 0, clip.y, 0, 0, 0, 0, 0.5, 0, -1, 1, 0, 1}});
}

static detent_vec3 widgets_pivot(const dt_widget_drag *widgets, bool about_active) {
    detent_vec2 first = widgets->members[widgets->lead].center;
    detent_vec2 sum = {0, 0};
    double count = 0;
    for (size_t i = 0; i < widgets->count && !about_active; i++) {
        if (!widgets->members[i].carried) {
            sum = dt_add2(sum, dt_sub2(widgets->members[i].center, first));
            count++;
        }
    }
    return dt_vec3(first.x + sum.x / dt_max(count, 1), first.y + sum.y / dt_max(count, 1), 0);
}

static detent_result widgets_setup(const detent_context *context, const detent_canvas *canvas,
                                   const dt_widget_drag *widgets, dt_drag_setup *setup) {
    const dt_dragged_widget *lead = &widgets->members[widgets->lead];
    detent_vec2 own = dt_direction2(lead->before.rotation);
    setup->pane = canvas->pane;
    setup->individual = context->settings.pivot == DT_PIVOT_INDIVIDUAL;
    setup->pivot = widgets_pivot(widgets, context->settings.pivot == DT_PIVOT_ACTIVE);
    setup->local_axes = (dt_affine){{{own.x, own.y, 0}, {-own.y, own.x, 0}, {0, 0, 1}}, {0, 0, 0}};
    detent_view view = widgets_view(canvas, &lead->parent);
    return dt_finite(setup->pivot) ? detent__view_init(&setup->view, &view) : DETENT_ERROR_NOT_FINITE;
}

static bool widgets_know_grip(detent_grip grip) {
    detent_vec2 sides = dt_grip_sides(grip);
    int named = (sides.x < 0) * DETENT_GRIP_LEFT + (sides.x > 0) * DETENT_GRIP_RIGHT +
                (sides.y < 0) * DETENT_GRIP_TOP + (sides.y > 0) * DETENT_GRIP_BOTTOM;
    return grip == DETENT_GRIP_MOVE || grip == DETENT_GRIP_ROTATE || grip == DETENT_GRIP_SCALE ||
           (named != 0 && named == (int)grip);
}

detent_result detent_widget_begin(detent_context *context, const detent_canvas *canvas, detent_grip grip,
                                  bool locked) {
    detent_canvas given;
    DT_TRY(context ? detent__canvas_read(&given, canvas) : DETENT_ERROR_NULL);
    DT_TRY(widgets_know_grip(grip) ? DETENT_OK : DETENT_ERROR_VALUE);
    DT_TRY(given.selection_count > 0 ? DETENT_OK : DETENT_ERROR_NO_SELECTION);
    DT_TRY(context->drag.busy ? DETENT_ERROR_BUSY : DETENT_OK);
    dt_widget_drag widgets = {.grip = grip, .edit = detent__widget_edit};
    detent_result result = widgets_read(&widgets, &context->memory, &given);
    dt_drag_setup setup = {.locked = locked};
    result = result == DETENT_OK ? widgets_setup(context, &given, &widgets, &setup) : result;
    if (result != DETENT_OK) {
        dt_widgets_destroy(&widgets, &context->memory);
        return result;
    }
    const dt_operation *operation = detent__widget_operation(grip, &setup.operation);
    return detent__drag_start(context, operation, &setup,
                              &DETENT_DESC(detent_drag_desc, .pointer = given.pointer), &widgets);
}

detent_result detent_widget_proposal(const detent_context *context, size_t position, detent_widget *widget) {
    DT_TRY(context ? dt_check_sized(widget) : DETENT_ERROR_NULL);
    if (position >= context->drag.widgets.count) {
        return DETENT_ERROR_INDEX;
    }
    dt_write_sized(widget, &context->drag.widgets.members[position].after, sizeof *widget);
    return DETENT_OK;
}
