/* The box that a resize stretches: its axes, its extent, and the sides of it that can move. */
#include "base/sized.h"
#include "drag/drag.h"

/* A side thinner than this share of the longest is flat: there is nothing to stretch. */
#define DT_FLAT_SHARE 1e-6

static dt_affine frame_in(const dt_drag_setup *setup) {
    return detent__constraint_of(setup, &(dt_drag_input){.space = setup->space}).frame;
}

/* Objects gain no shear, so one that is turned against the frame could not fill a box of that frame. */
void detent__box_choose_frame(dt_drag_setup *setup) {
    dt_affine frame = frame_in(setup);
    for (int axis = 0; axis < 3; axis++) {
        detent_vec3 cosines = dt_abs(dt_affine_pull(&frame, setup->local_axes.axis[axis]));
        if (dt_largest(cosines) < 1 - 1e-12) {
            setup->space = DETENT_LOCAL;
        }
    }
}

detent_result detent__box_measure(const detent_scene *scene, const detent_drag_desc *desc, detent_vec3 pivot,
                                  const dt_affine *frame, detent_box *box) {
    if (!dt_finite(desc->box.min) || !dt_finite(desc->box.max)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    DT_TRY(detent__selection_range(scene, desc, pivot, frame, box));
    if (dt_box_is_empty(*box)) {
        *box = (detent_box){{0, 0, 0}, {0, 0, 0}};
    }
    return dt_finite(dt_sub(box->max, box->min)) ? DETENT_OK : DETENT_ERROR_NOT_FINITE;
}

unsigned detent__box_solid_axes(detent_box box) {
    detent_vec3 size = dt_sub(box.max, box.min);
    double flat = DT_FLAT_SHARE * dt_largest(size);
    return (unsigned)(size.x > flat) | (unsigned)(size.y > flat) << 1 | (unsigned)(size.z > flat) << 2;
}

detent_result detent__box_grip(const detent_scene *scene, detent_drag_desc *desc, dt_drag_setup *setup) {
    if (!dt_finite(desc->grip) || dt_equal(desc->grip, dt_vec3(0, 0, 0))) {
        return dt_finite(desc->grip) ? DETENT_ERROR_VALUE : DETENT_ERROR_NOT_FINITE;
    }
    dt_affine frame = frame_in(setup);
    DT_TRY(detent__box_measure(scene, desc, setup->pivot, &frame, &setup->box));
    unsigned solid = detent__box_solid_axes(setup->box);
    unsigned moving = 0;
    for (int axis = 0; axis < 3; axis++) {
        double side = dt_component(desc->grip, axis);
        if (side != 0 && (solid >> axis & 1)) {
            setup->grip = dt_with_component(setup->grip, axis, side < 0 ? -1 : 1);
            moving |= 1u << axis;
        }
    }
    desc->constraint = moving == 7 ? DETENT_FREE : (detent_constraint)moving;
    return moving ? DETENT_OK : DETENT_ERROR_SINGULAR;
}
