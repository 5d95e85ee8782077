/* How copies of one piece lie side by side. */
#include "commands/parts.h"

/* The width of a piece along a level direction, turned from its first level axis. */
static double width_at(ruler *r, const frame *own, document_node tile, double degrees,
                       detent_vec3 *direction) {
    detent_mat4 turn = motion_turn(vec_make(0, 0, 0), own->axes[own->up], degrees);
    for (unsigned i = 0; i < 3; i++)
        r->frame.axes[i] = detent_mat4_point(turn, own->axes[(own->up + 1 + i) % 3]);
    *direction = r->frame.axes[0];
    detent_box box = ruler_measure(r, &tile, 1);
    return box.max.x - box.min.x;
}

/* A hex is equally wide across its three pairs of sides, and wider between them, where a disc is not. */
static bool is_hex(const double widths[6], unsigned first) {
    const double corner_to_side = 1.1547, tolerance = 0.02;
    for (unsigned i = 0; i < 6; i++) {
        double ratio = widths[(first + i) % 6] / widths[first];
        bool fits =
            i % 2 == 0 ? fabs(ratio - 1) < tolerance : ratio > 1.08 && ratio < corner_to_side + tolerance;
        if (!fits)
            return false;
    }
    return true;
}

bool joints_lattice(session *s, document_node tile, detent_vec3 *along, detent_vec3 *across) {
    frame own = frame_of_node(s, tile);
    ruler r = {.doc = s->doc};
    detent_vec3 directions[6];
    double widths[6];
    for (unsigned i = 0; i < 6; i++)
        widths[i] = width_at(&r, &own, tile, 30.0 * i, &directions[i]);
    ruler_free(&r);
    *along = vec_scale(directions[0], widths[0]);
    *across = vec_scale(directions[3], widths[3]);
    for (unsigned first = 0; first < 6; first += 3)
        if (is_hex(widths, first)) {
            *along = vec_scale(directions[first], widths[first]);
            *across = vec_scale(directions[(first + 2) % 6], widths[first]);
        }
    return true;
}
