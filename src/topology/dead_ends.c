/* Tells that no arc goes on from an end of a bundle of slivers, which spares linking each of its long edges.
 */
#include "topology/spokes.h"

typedef struct dead_end_search {
    dt_box_visit in_box;
    const dt_mesh *mesh;
    detent_vec3 outward; /* Of unit length. */
    double cosine;       /* An edge that leaves at a lower one turns too sharply from every long edge. */
} dead_end_search;

static bool turns_sharply(dt_box_visit *in_box, uint32_t triangle) {
    const dead_end_search *search = (const dead_end_search *)in_box;
    dt_corners corners = dt_soup_locate(&search->mesh->tree.soup, triangle);
    bool sharp = true;
    for (int k = 0; k < 3; k++) {
        const unsigned char *from = corners.at[k];
        const unsigned char *to = corners.at[k == 2 ? 0 : k + 1];
        detent_vec3 edge = dt_sub(dt_read_position(to), dt_read_position(from));
        double ahead = dt_dot(edge, search->outward);
        double most = fabs(ahead) + 2 * dt_seam_gap(search->mesh);
        sharp &= most * most <= search->cosine * search->cosine * dt_dot(edge, edge) ||
                 !dt_bounds_hold(in_box->bounds, dt_load3(ahead > 0 ? from : to));
    }
    return sharp;
}

bool detent__is_dead_end(dt_lookup *lookup, const dt_bundle_node *node, unsigned lane, unsigned end) {
    const dt_mesh *mesh = lookup->mesh;
    const dt_rods *rods = &node->rod_node.rods;
    double width = 2 * (double)rods->radius[lane] + dt_seam_gap(mesh);
    double length = (double)(node->ends[2][lane] - node->ends[1][lane]) - dt_seam_gap(mesh);
    if (!(length > 4 * width)) {
        return false;
    }
    dt_boxes spots;
    detent__bundle_spots(node, lane, false, &spots);
    dead_end_search search = {{dt_with_seam_gap(mesh, dt_boxes_get(&spots, end)), turns_sharply},
                              mesh,
                              dt_scale(dt_rod_along(rods, lane), end ? 1 : -1),
                              DT_LEAST_TURN_COSINE - 0.01 - width / length};
    return detent__visit_box(lookup, &mesh->tree.root, &search.in_box);
}
