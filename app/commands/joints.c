/* How copies of one piece lie side by side. Fit knows, and sees past what overhangs; for a piece in which it
 * finds no sides, the bounds do. */
#include "commands/parts.h"

bool joints_find(session *s, document_node piece, detent_fit_repeat *repeat) {
    detent_fit_desc desc =
        DETENT_DESC(detent_fit_desc, .object = document_object(s->doc, piece), .up = frame_world_up(s));
    *repeat = DETENT_INIT(detent_fit_repeat);
    return check_library(s, detent_fit_get_repeat(document_scene(s->doc), s->scratch, &desc, repeat));
}

detent_vec3 joints_step(const detent_fit_repeat *repeat, detent_vec3 direction, double degrees,
                        detent_vec3 fallback) {
    double nearest = cos(degrees * VEC_PI / 180);
    for (uint32_t i = 0; i < repeat->step_count; i++) {
        double cosine = vec_dot(vec_normalize(repeat->steps[i]), direction);
        if (cosine > nearest + 1e-6) {
            nearest = cosine;
            fallback = repeat->steps[i];
        }
    }
    return fallback;
}

bool joints_lattice(session *s, document_node tile, detent_vec3 *along, detent_vec3 *across) {
    detent_fit_repeat repeat;
    if (!joints_find(s, tile, &repeat))
        return false;
    frame own = frame_of_node(s, tile);
    detent_box box = measure_once(s, &own, &tile, 1);
    detent_vec3 steps[2];
    bool square[2];
    for (unsigned i = 0; i < 2; i++) {
        unsigned axis = (own.up + 1 + i) % 3;
        detent_vec3 width = vec_scale(own.axes[axis], vec_part(vec_sub(box.max, box.min), axis));
        steps[i] = joints_step(&repeat, own.axes[axis], 35, width);
        square[i] = vec_dot(vec_normalize(steps[i]), own.axes[axis]) > 0.99;
    }
    /* A hex has neighbours along only one of its axes, and its rows go that way. */
    *along = steps[square[0] ? 0 : 1];
    *across = steps[square[0] ? 1 : 0];
    return true;
}
