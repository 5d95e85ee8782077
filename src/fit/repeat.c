/* How a piece repeats: the turn that leaves its outline as it is, and the steps that lay copies in a row. */
#include "fit/search.h"

#include "base/sized.h"

/* Three or more equal sides make a regular outline. Returns how many, or else 0. */
static size_t regular_sides(const dt_fit_body *body) {
    size_t count = 0;
    dt_range widths = dt_range_empty();
    for (const dt_side *side = body->sides; side < body->sides + body->side_count; side++) {
        if (side->kind == DT_SIDE_OUTER) {
            widths = dt_range_with(widths, dt_range_length(side->whole));
            count++;
        }
    }
    return count >= 3 && widths.low >= 0.9 * widths.high ? count : 0;
}

bool detent__body_is_regular(const dt_fit_body *body) {
    return regular_sides(body) > 0;
}

detent_vec2 detent__body_middle(const dt_fit_body *body) {
    if (regular_sides(body) % 2 == 0) {
        detent_vec2 middle = {dt_range_middle(dt_body_range(body, body->axis)),
                              dt_range_middle(dt_body_range(body, dt_left(body->axis)))};
        return dt_turned(middle, body->axis);
    }
    detent_vec2 sum = {0, 0};
    for (const dt_side *side = body->sides; side < body->sides + body->side_count; side++) {
        if (side->kind == DT_SIDE_OUTER) {
            sum = dt_add2(sum, dt_side_point(side, dt_range_middle(side->whole)));
        }
    }
    return dt_scale2(sum, 1 / (double)regular_sides(body));
}

static void add_step(detent_fit_repeat *repeat, const dt_affine *frame, detent_vec2 step) {
    if (repeat->step_count < DETENT_FIT_STEPS && dt_length2(step) > 0) {
        repeat->steps[repeat->step_count++] = dt_affine_vector(frame, dt_raised(step, 0));
    }
}

/* From one copy to the next, whose side `back` meets this one's `front`. */
static detent_vec2 step_across(const dt_side *front, const dt_side *back) {
    double aside = dt_range_middle(front->whole) + dt_range_middle(back->whole);
    bool is_skewed = !front->square && fabs(aside) > 0.15 * dt_range_length(front->whole);
    return dt_turned(dt_vec2(front->offset + back->offset, is_skewed ? aside : 0), front->normal);
}

detent_fit_repeat detent__fit_last_repeat(const dt_fit *fit, detent_quat turn, bool *flips) {
    detent_fit_repeat repeat =
        DETENT_DESC(detent_fit_repeat, .symmetry = 90, .center = fit->query.model.origin);
    dt_affine frame = detent__fit_frame(detent__quat_rotate(turn, fit->piece_to_world.axis[2]));
    dt_fit_body body;
    if (!detent__fit_place_piece(fit, &frame, turn, &body)) {
        return repeat;
    }
    repeat.symmetry = regular_sides(&body) > 0 ? 360 / (double)regular_sides(&body) : 90;
    repeat.center = dt_add(repeat.center, dt_affine_vector(&frame, dt_raised(detent__body_middle(&body), 0)));
    for (const dt_side *front = body.sides; front < body.sides + body.side_count; front++) {
        if (flips && regular_sides(&body) == 3 && front->kind == DT_SIDE_OUTER) {
            double inside = front->offset - dt_dot2(front->normal, detent__body_middle(&body));
            add_step(&repeat, &frame, dt_scale2(front->normal, 2 * inside));
            *flips = true;
        }
        /* Walls go end to end, never face to face. */
        bool is_face = dt_body_is_thin(&body) && fabs(dt_dot2(front->normal, body.axis)) > 0.9;
        for (const dt_side *back = body.sides; back < body.sides + body.side_count && !is_face; back++) {
            if (front->kind == DT_SIDE_OUTER && back->kind == DT_SIDE_OUTER && dt_sides_face(front, back)) {
                add_step(&repeat, &frame, step_across(front, back));
            }
        }
    }
    return repeat;
}

detent_vec3 detent__fit_piece_up(const dt_fit *fit) {
    return fit->piece_to_world.axis[2];
}

detent_result detent__fit_take_piece(dt_fit *fit, const dt_fit_query *query, detent_vec3 up) {
    fit->query = *query;
    fit->failed = false;
    fit->is_current = false;
    fit->neighbor_count = 0;
    query->scratch->query++;
    return detent__fit_measure_piece(fit, up) ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

detent_result detent__fit_repeat(dt_fit *fit, const dt_fit_query *query, detent_fit_repeat *repeat) {
    detent_vec3 own_up;
    detent__upright_of(&query->model, query->up, &own_up);
    DT_TRY(detent__fit_take_piece(fit, query, dt_largest(own_up) > 0 ? own_up : query->up));
    *repeat = detent__fit_last_repeat(fit, dt_quat_identity(), NULL);
    return DETENT_OK;
}

/* It follows its own ground up and down, but steps onto another object only where that is level with it. */
static bool settle_shifted(dt_fit *fit, dt_fit_pose *pose, double distance) {
    dt_fit_body body;
    dt_support support;
    fit->frame = detent__fit_frame(pose->up);
    detent_vec3 origin = dt_affine_pull(&fit->frame, pose->origin);
    if (!detent__fit_place_piece(fit, &fit->frame, pose->turn, &body) ||
        !((detent__fit_support(fit, &body, origin, distance, &support) && support.object == pose->neighbor) ||
          detent__fit_support(fit, &body, origin, 0.1 * body.size, &support))) {
        return false;
    }
    dt_fit_body ground;
    if (detent__fit_place_mesh(fit, &fit->frame, support.object, &ground) &&
        dt_is_near_deck(&ground, support.level + body.sole, body.size)) {
        support.level = ground.deck - body.sole;
    }
    pose->origin = dt_add_scaled(pose->origin, pose->up, support.level - origin.z);
    pose->held = dt_add_scaled(pose->held, pose->up, support.level - origin.z);
    pose->neighbor = support.object;
    return true;
}

bool detent__fit_shift(dt_fit *fit, dt_fit_pose *pose, detent_vec3 shift, bool settles) {
    pose->origin = dt_add(pose->origin, shift);
    pose->held = dt_add(pose->held, shift);
    return (!settles || settle_shifted(fit, pose, dt_length(shift))) &&
           !detent__fit_is_blocked(fit, pose, false);
}
