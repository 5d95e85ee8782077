/* Whether a falling shape is sunk into what could bear it. */
#include "geometry/contact.h"
#include "shapes/mover.h"

/* A mover is flat if its height is less than this share of its longest side. */
#define DT_FLAT_SHARE 0.02

static void meet_in_sinking(dt_lookout *lookout, const detent_vec3 at[3], double box_gap) {
    const dt_mover_lookout *w = (const dt_mover_lookout *)lookout;
    dt_mover *m = w->mover;
    (void)box_gap;
    if (detent__is_edge_on(at, m->tolerance) ||
        detent__contact_is_beyond(lookout->corners, at, m->tolerance, 0)) {
        return;
    }
    dt_contact contact = detent__contact(lookout->corners, at, m->tolerance);
    detent_vec3 normal = dt_triangle_cross(at);
    bool faces_up = normal.z * dt_affine_determinant(&lookout->obstacle->placed) < 0;
    /* On a grid, the mover's sides may go through a floor only along the borders of its triangles. */
    if (contact.overlap == DT_OVERLAP_NONE || contact.least > m->tolerance || contact.most < -m->tolerance ||
        (contact.overlap != DT_OVERLAP_FULL && !(faces_up && detent__mover_holds(m, at)))) {
        return;
    }
    /* An upright triangle is cut at the height of the surface; any other is cut about where it is itself. */
    double level = contact.middle.z;
    level += contact.edge_on ? dt_dot(normal, dt_sub(at[0], contact.middle)) / normal.z : 0;
    if ((level >= m->waist - m->tolerance || (m->is_flat && faces_up)) &&
        (contact.least < -m->tolerance || (m->is_past && contact.most > m->tolerance)) &&
        !detent__mover_stands_beside(m, lookout->obstacle)) {
        /* A triangle that only ends on the surface may be part of a lip that lies under it. */
        m->is_past |= contact.least < -m->tolerance &&
                      (contact.most > m->tolerance || detent__mover_starts_in(m, lookout->obstacle));
        m->is_short |= contact.most > m->tolerance;
    }
    if (m->is_past && m->is_short) {
        lookout->walk.limit = m->walk.limit = -1;
    }
}

bool detent__shape_is_sunk(const dt_course *course, size_t shape) {
    dt_mover m;
    detent__mover_begin(&m, course, shape);
    m.meet = meet_in_sinking;
    m.seeks_sunk = true;
    m.front = m.box.max.z - m.tolerance;
    m.waist = course->sweep->pile->items[shape].waist - course->lift;
    m.is_flat = m.box.max.z - m.box.min.z < DT_FLAT_SHARE * dt_largest(dt_sub(m.box.max, m.box.min)) &&
                fabs(dt_box_center(m.box).z - m.waist) <= m.box.max.z - m.box.min.z;
    /* Contacts that it merely rests on are dear to judge, and count only once it is known to be past one. */
    detent__mover_walk(&m);
    if (m.is_past && !m.is_short) {
        if (m.box.max.z - m.box.min.z <= 2 * m.tolerance) { /* A level sheet has no half to be cut. */
            m.front = m.box.max.z + m.tolerance;
        }
        detent__mover_walk(&m);
    }
    return m.is_past && m.is_short;
}
