/*
 * Most slivers are halves of a quad, as on the side of a pipe, and hosts list the triangles of one part close
 * together. A sharer that is found among those, and that bends away, makes an edge whatever else there is. So
 * a glance tells that a face is no more than a convex quad, without any search of the tree.
 */
#include "base/sized.h"
#include "topology/survey.h"

/* So many triangles before and after one are tried. */
#define FARTHEST_SHARER 1024u
/* Glances stop when they have tried so many triangles more than they have saved, each quad being worth some.
 */
#define MOST_WASTE 32768
#define QUAD_WORTH 256

/* The half-edge of a triangle that goes between two points, or DT_NONE. */
DT_INLINE uint32_t half_edge_between(const dt_soup *soup, uint32_t triangle, const dt_f4 ends[2]) {
    dt_corners corners = dt_soup_locate(soup, triangle);
    unsigned same = 0;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f4 at = dt_load3(corners.at[k]);
        same |= ((unsigned)(dt_equal4(at, ends[0]) == 15) | (unsigned)(dt_equal4(at, ends[1]) == 15)) << k;
    }
    same &= same >> 1 | same << 2;
    return same ? 3 * triangle + (uint32_t)dt_lowest_bit(same) : DT_NONE;
}

/* A half-edge in the very same place as one, or DT_NONE. It is mostly as far off as the last was. */
static uint32_t find_sharer(dt_glances *glances, const dt_soup *soup, uint32_t half_edge) {
    uint32_t vertices[2];
    dt_half_edge_ends(soup, half_edge, vertices);
    const dt_f4 ends[2] = {dt_soup_load(soup, vertices[0]), dt_soup_load(soup, vertices[1])};
    uint32_t own = half_edge / 3;
    uint32_t *offset = &glances->offsets[half_edge % DT_COUNT(glances->offsets)];
    /* Where a pipe closes, it is as far off as where the last one did. */
    const uint32_t likely[] = {*offset, *offset - 1, *offset + 1, glances->around, 0 - glances->around};
    for (uint32_t i = 0; i < 2 * FARTHEST_SHARER; i++, glances->waste++) {
        uint32_t step = i - (uint32_t)DT_COUNT(likely);
        step = i < DT_COUNT(likely) ? likely[i] : step % 2 ? ~(step / 2) : step / 2 + 1;
        uint32_t found =
            own + step < soup->count && step != 0 ? half_edge_between(soup, own + step, ends) : DT_NONE;
        if (found != DT_NONE) {
            *offset = step;
            glances->around = i > 32 ? step : glances->around;
            return found;
        }
    }
    return DT_NONE;
}

/* Whether a triangle is the host's own, and so wide that no two of its corners are welded. */
static bool is_plain_and_wide(const dt_mesh *mesh, uint32_t number) {
    dt_triangle triangle;
    return !dt_soup_traits(&mesh->tree.soup, number) &&
           dt_soup_triangle(&mesh->tree.soup, number, &triangle) &&
           dt_is_wider_than(triangle.at, DT_UNSURE_WELDS * mesh->weld);
}

/* DT_ACROSS_EDGE, the half of a flat edge that may have a rival, or DT_ACROSS_NOTHING if it cannot tell. */
static uint32_t glance_across(dt_surveyor *surveyor, uint32_t half_edge) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    uint32_t other = find_sharer(&surveyor->glances, &mesh->tree.soup, half_edge);
    if (other == DT_NONE) {
        return DT_ACROSS_NOTHING;
    }
    unsigned quad = dt_quad_of(dt_survey_state(surveyor->survey, other / 3));
    if (quad && quad - 1 != other % 3) {
        return DT_ACROSS_EDGE;
    }
    if (!is_plain_and_wide(mesh, other / 3)) {
        return DT_ACROSS_NOTHING;
    }
    return detent__half_edges_flat(mesh, half_edge, other) ? other : DT_ACROSS_EDGE;
}

/* Whether the other diagonal of the two triangles of a flat edge crosses that edge. */
static bool is_convex_quad(const dt_soup *soup, uint32_t one, uint32_t other) {
    uint32_t corners[2][3];
    dt_soup_corners(soup, one / 3, corners[0]);
    dt_soup_corners(soup, other / 3, corners[1]);
    detent_vec3 from = dt_soup_position(soup, corners[0][(one + 2) % 3]);
    detent_vec3 across = dt_sub(dt_soup_position(soup, corners[1][(other + 2) % 3]), from);
    return dt_dot(dt_cross(across, dt_sub(dt_soup_position(soup, corners[0][one % 3]), from)),
                  dt_cross(across, dt_sub(dt_soup_position(soup, corners[0][(one + 1) % 3]), from))) <= 0;
}

void detent__glance_at_face(dt_surveyor *surveyor, uint32_t triangle) {
    const dt_soup *soup = &surveyor->lookup.mesh->tree.soup;
    if (surveyor->glances.waste > MOST_WASTE || !is_plain_and_wide(surveyor->lookup.mesh, triangle)) {
        return;
    }
    surveyor->lookup.budget -= DT_COST_OF_LINK;
    uint32_t diagonal[2] = {DT_NONE, DT_NONE};
    for (uint32_t half_edge = 3 * triangle; half_edge < 3 * triangle + 3; half_edge++) {
        uint32_t across = glance_across(surveyor, half_edge);
        if (across == DT_ACROSS_NOTHING || (across != DT_ACROSS_EDGE && diagonal[0] != DT_NONE)) {
            return;
        }
        if (across != DT_ACROSS_EDGE) {
            diagonal[0] = half_edge;
            diagonal[1] = across;
        }
    }
    uint32_t other = diagonal[1];
    if (other == DT_NONE || !is_convex_quad(soup, diagonal[0], other) ||
        glance_across(surveyor, other - other % 3 + (other + 1) % 3) != DT_ACROSS_EDGE ||
        glance_across(surveyor, other - other % 3 + (other + 2) % 3) != DT_ACROSS_EDGE) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        dt_survey_note(surveyor->survey, diagonal[i] / 3, (diagonal[i] % 3 + 1) << DT_QUAD_SHIFT);
    }
    surveyor->glances.waste -= surveyor->glances.waste > 0 ? QUAD_WORTH : 0;
}
