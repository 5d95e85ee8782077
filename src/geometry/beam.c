#include "geometry/beam.h"

/* The least slope that the kernels divide by. The slack covers what that bends the ray. */
#define LEAST_SLOPE 1e-12
/* Beyond every coordinate, yet within floats when divided by that slope. */
#define FARTHEST 1e24

void detent__beam_init(dt_beam *beam, detent_vec3 origin, detent_vec3 direction, double magnitude,
                       double slack) {
    static const int next[4] = {1, 2, 0, 1};
    const double d[3] = {direction.x, direction.y, direction.z};
    int along = dt_largest_axis(direction);
    double sign = copysign(1, d[along]);
    beam->origin[0] = origin.x;
    beam->origin[1] = origin.y;
    beam->origin[2] = origin.z;
    beam->along = along;
    beam->steps = 0;
    beam->speed = d[along];
    beam->slack = slack = dt_min(slack, FARTHEST);
    beam->noise = 0x1p-40 * magnitude * magnitude + slack * slack;
    beam->error = (float)(3 * DT_MARGIN * magnitude + 4 * slack);
    beam->inverse[2] = (float)sign;
    beam->entry_offset[2] = beam->exit_offset[2] = 0;
    beam->entry_row[2] = along + 3 * (sign < 0);
    beam->exit_row[2] = along + 3 * (sign > 0);
    DT_UNROLL for (int i = 0; i < 2; i++) {
        int axis = beam->across[i] = next[along + i];
        double slope = beam->slope[i] = d[axis] / d[along];
        double shift = dt_clamp(beam->origin[axis] - slope * beam->origin[along], -FARTHEST, FARTHEST);
        double inverse =
            copysign(fabs(d[along]) / dt_max(fabs(d[axis]), LEAST_SLOPE * fabs(d[along])), d[axis]);
        double margin = (DT_MARGIN * fabs(shift) + 4 * slack) * fabs(inverse);
        beam->shear[i] = (float)-slope;
        beam->shift[i] = (float)shift;
        beam->inverse[i] = (float)inverse;
        beam->entry_offset[i] = (float)(-shift * inverse - margin);
        beam->exit_offset[i] = (float)(-shift * inverse + margin);
        beam->entry_row[i] = axis + 3 * (inverse < 0);
        beam->exit_row[i] = axis + 3 * (inverse > 0);
    }
}

/* Whether the origin, which lies outside a triangle, is within the slack of it. `sides` are its edge
 * functions. */
static bool grazes(const detent_vec2 p[3], const double sides[3], double area, double slack) {
    double perimeter = 0;
    for (int k = 0; k < 3; k++) {
        detent_vec2 edge = dt_sub2(p[(k + 2) % 3], p[(k + 1) % 3]);
        double length = fabs(edge.x) + fabs(edge.y);
        if ((area < 0 ? -sides[k] : sides[k]) < -slack * length) {
            return false;
        }
        perimeter += length;
    }
    return fabs(area) > slack * perimeter;
}

static bool straddles(double a, double b, double c, double slack) {
    return dt_min(dt_min(a, b), c) <= slack && dt_max(dt_max(a, b), c) >= -slack;
}

bool detent__beam_meets(const dt_beam *beam, const detent_vec3 at[3], double *distance) {
    detent_vec2 p[3];
    double z[3];
    DT_UNROLL for (int k = 0; k < 3; k++) {
        const double q[3] = {at[k].x - beam->origin[0], at[k].y - beam->origin[1], at[k].z - beam->origin[2]};
        z[k] = q[beam->along];
        p[k] =
            dt_vec2(q[beam->across[0]] - beam->slope[0] * z[k], q[beam->across[1]] - beam->slope[1] * z[k]);
    }
    const double sides[3] = {dt_cross2(p[1], p[2]), dt_cross2(p[2], p[0]), dt_cross2(p[0], p[1])};
    double area = sides[0] + sides[1] + sides[2];
    double least = dt_min(dt_min(sides[0], sides[1]), sides[2]);
    double most = dt_max(dt_max(sides[0], sides[1]), sides[2]);
    bool well_inside = least > beam->noise || most < -beam->noise;
    if (!well_inside && (area == 0 || (least < 0 && most > 0 && !grazes(p, sides, area, beam->slack)) ||
                         !straddles(p[0].x, p[1].x, p[2].x, beam->slack) ||
                         !straddles(p[0].y, p[1].y, p[2].y, beam->slack))) {
        return false;
    }
    double reached = z[0] + (sides[1] * (z[1] - z[0]) + sides[2] * (z[2] - z[0])) / area;
    reached = dt_clamp(reached, dt_min(dt_min(z[0], z[1]), z[2]), dt_max(dt_max(z[0], z[1]), z[2]));
    *distance = reached / beam->speed;
    return isfinite(*distance);
}
