#include "overlay/box.h"

#include "overlay/readout.h"

static void draw_box_edges(detent_overlay *overlay, const dt_gizmo *gizmo) {
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        detent_vec3 middle = dt_add(dt_scale(dt_axis((along + 1) % 3), edge & 1 ? 1 : -1),
                                    dt_scale(dt_axis((along + 2) % 3), edge & 2 ? 1 : -1));
        detent_vec2 ends[2];
        if (detent__project_segment(&gizmo->view, detent__box_point(gizmo, dt_sub(middle, dt_axis(along))),
                                    detent__box_point(gizmo, dt_add(middle, dt_axis(along))), ends)) {
            detent__paint_line(overlay, ends[0], ends[1], (dt_ink){DETENT_ROLE_HANDLE, 1, 0.55});
        }
    }
}

/* A side is a square in its axis's colour, and a corner a plain one. Those behind the box are fainter. */
static void draw_box_grip(detent_overlay *overlay, const dt_box_grip_shape *shape, bool hot) {
    detent_vec3 moving = dt_abs(shape->grip);
    bool side = moving.x + moving.y + moving.z == 1;
    dt_ink ink = {side ? (detent_role)dt_largest_axis(moving) : DETENT_ROLE_HANDLE, 1,
                  shape->in_sight ? 1 : 0.5};
    if (hot) {
        ink = (dt_ink){DETENT_ROLE_HIGHLIGHT, 1, 1};
    }
    double half = ((side ? 5 : 3.5) + hot) * overlay->ui_scale;
    detent_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = dt_add2(shape->pixel, dt_vec2(i == 1 || i == 2 ? half : -half, i >= 2 ? half : -half));
    }
    detent__paint_loop(overlay, corners, 4, dt_ink_rim(ink));
    detent__paint_fill(overlay, corners, 4, ink);
}

void detent__draw_box(detent_overlay *overlay, const dt_gizmo *gizmo) {
    if (!gizmo->box_axes) {
        return;
    }
    draw_box_edges(overlay, gizmo);
    dt_box_grip_shape shapes[DT_BOX_GRIPS];
    int count = detent__gizmo_grips(gizmo, shapes);
    detent_vec3 hot = gizmo->held_grip;
    if (!gizmo->status.busy) {
        detent__gizmo_grip_at(gizmo, &hot);
    }
    for (int in_sight = 0; in_sight < 2; in_sight++) {
        for (int i = 0; i < count; i++) {
            if (shapes[i].in_sight == in_sight) {
                draw_box_grip(overlay, &shapes[i], dt_equal(shapes[i].grip, hot));
            }
        }
    }
}

void detent__readout_sizes(detent_overlay *overlay, const dt_gizmo *gizmo) {
    static const char *const labels[] = {"X ", "Y ", "Z "};
    detent__readout_text(overlay, "Size");
    for (int axis = 0; axis < 3; axis++) {
        if (dt_component(gizmo->held_grip, axis) != 0) {
            detent__readout_value(overlay, labels[axis], dt_component(gizmo->status.extent, axis));
        }
    }
}
