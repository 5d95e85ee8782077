/* Which way a mover that overlaps an obstacle gets out of it soonest. */
#include "base/exact.h"
#include "shapes/course.h"

enum {
    DOUBLINGS = 10,
    BISECTIONS = 3,
    SIDEWAYS_TRIES = 4 /* Each a quarter of the one before, for a mover in a tight niche. */
};

typedef struct escape {
    const dt_placed_mesh *mover, *obstacle;
    dt_witness witness;
    detent_vec3 hover; /* Takes the mover off the obstacle's floor, or is zero. */
} escape;

static bool is_out(escape *e, detent_vec3 direction, double way) {
    return !detent__meshes_still_meet(e->mover, e->obstacle, dt_scale(direction, way), &e->witness);
}

/* Roughly; `most` if it is more. */
static double way_up(escape *e, detent_vec3 up, double most) {
    double way = 2 * most / (1 << DOUBLINGS);
    while (way < most && !is_out(e, up, way)) {
        way *= 2;
    }
    double step = way / 4;
    for (int i = 0; i < BISECTIONS; i++) {
        way -= is_out(e, up, way - step) ? step : 0;
        step /= 2;
    }
    return way;
}

static double half_width(const dt_placed_mesh *mover, detent_vec3 direction) {
    return dt_affine_half_width(&mover->world, mover->mesh->tree.box, direction);
}

/*
 * On a floor, a search compares all of the mover's foot with that before it finds what else is in the way. So
 * one from just above it finds a witness first. That one has no say: it also meets what stands on the mover.
 */
static bool is_out_sideways(escape *e, detent_vec3 shift, double way) {
    is_out(e, dt_add_scaled(e->hover, shift, way), 1);
    return is_out(e, shift, way);
}

static bool gets_out_by(escape *e, detent_vec3 shift) {
    for (int i = 0; i < SIDEWAYS_TRIES; i++) {
        if (is_out_sideways(e, shift, 1) || is_out_sideways(e, shift, -1)) {
            return true;
        }
        shift = dt_scale(shift, 0.25);
    }
    return false;
}

bool detent__stands_beside(const dt_course *course, const dt_placed_mesh *mover, detent_box box,
                           const dt_obstacle *obstacle, double tolerance) {
    detent_vec3 up = dt_negate(course->sweep->pile->axes[2]);
    double size = dt_largest(dt_sub(box.max, box.min));
    bool is_level = dt_largest(dt_box_half(obstacle->box)) > 2 * size;
    escape e = {mover, &obstacle->in_world, DT_NO_WITNESS, dt_scale(up, is_level ? 16 * tolerance : 0)};
    if (is_out(&e, up, size / (1 << DOUBLINGS))) {
        return false;
    }
    double most = way_up(&e, up, size) / 2;
    bool reaches_lower = obstacle->box.max.z > box.max.z + tolerance;
    detent_vec3 between =
        dt_sub(dt_affine_point(&mover->world, dt_box_center(mover->mesh->tree.box)),
               dt_affine_point(&obstacle->in_world.world, dt_box_center(obstacle->in_world.mesh->tree.box)));
    const detent_vec3 *own = mover->world.axis;
    const detent_vec3 *other = obstacle->in_world.world.axis;
    const detent_vec3 directions[] = {own[0], own[1], own[2], other[0], other[1], other[2], between};
    for (size_t i = 0; i < DT_COUNT(directions); i++) {
        detent_vec3 level = dt_reject(directions[i], up);
        if (dt_length(level) > DT_PARALLEL * dt_length(directions[i])) {
            level = dt_normalize(level);
            /* What reaches lower may be a steep slope, or a narrow beam under a post's middle. */
            double way = reaches_lower ? dt_min(most / 4, half_width(mover, level)) : most;
            if (gets_out_by(&e, dt_scale(level, way))) {
                return !is_out(&e, up, 0);
            }
        }
    }
    return false;
}
