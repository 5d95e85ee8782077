/* Included once for each family of base/wide.h. Every test is such that a NaN leads to a visit. */

/* Turns the points of lanes i and i + 4, in `p[i]`, into their x, y and z. */
DT_INLINE DT_TARGET void DT_WIDE(transpose)(const dt_f8 p[4], dt_f8 at[3]) {
    dt_f8 even = dt_zip_low8(p[0], p[2]);
    dt_f8 odd = dt_zip_low8(p[1], p[3]);
    at[0] = dt_zip_low8(even, odd);
    at[1] = dt_zip_high8(even, odd);
    at[2] = dt_zip_low8(dt_zip_high8(p[0], p[2]), dt_zip_high8(p[1], p[3]));
}

static DT_TARGET void DT_WIDE(gather_by_index)(const dt_soup *soup, const dt_leaf *leaf, dt_f8 at[3][3]) {
    uint32_t corners[DT_LANES][3];
    for (int lane = 0; lane < DT_LANES; lane++) {
        dt_soup_corners(soup, leaf->triangles[lane], corners[lane]);
    }
    for (int k = 0; k < 3; k++) {
        dt_f8 p[4];
        DT_UNROLL for (int i = 0; i < 4; i++) {
            p[i] = dt_join8(dt_soup_load(soup, corners[i][k]), dt_soup_load(soup, corners[i + 4][k]));
        }
        DT_WIDE(transpose)(p, at[k]);
    }
}

/* Loads corner k of a leaf's triangles as `at[k][axis]`. */
DT_INLINE DT_TARGET void DT_WIDE(gather)(const dt_soup *soup, const dt_leaf *leaf, dt_f8 at[3][3]) {
    if (leaf->first_vertex == UINT32_MAX) {
        dt_f8 gathered[3][3]; /* Apart, so that `at` can stay in registers. */
        DT_WIDE(gather_by_index)(soup, leaf, gathered);
        DT_UNROLL for (int k = 0; k < 3; k++) {
            at[k][0] = gathered[k][0];
            at[k][1] = gathered[k][1];
            at[k][2] = gathered[k][2];
        }
        return;
    }
    const unsigned char *first = soup->positions + leaf->first_vertex * soup->stride;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f8 p[4];
        DT_UNROLL for (int i = 0; i < 4; i++) {
            p[i] = dt_join8(dt_load_bytes4(first + leaf->corners[i][k] * sizeof(float)),
                            dt_load_bytes4(first + leaf->corners[i + 4][k] * sizeof(float)));
        }
        DT_WIDE(transpose)(p, at[k]);
    }
}

static DT_TARGET bool DT_WIDE(trace_leaf)(const dt_soup *soup, const dt_leaf *leaf, dt_beam *beam) {
    dt_f8 at[3][3];
    beam->steps++;
    DT_WIDE(gather)(soup, leaf, at);
    dt_f8 p[3][2];
    dt_f8 size = dt_splat8(0);
    DT_UNROLL for (int k = 0; k < 3; k++) {
        DT_UNROLL for (int i = 0; i < 2; i++) {
            dt_f8 across = dt_sub8(at[k][beam->across[i]], dt_splat8(beam->shift[beam->across[i]]));
            p[k][i] = dt_fma8(at[k][beam->along], dt_splat8(beam->shear[beam->across[i]]), across);
            size = dt_max8(size, dt_abs8(p[k][i]));
        }
    }
    dt_f8 sides[3];
    DT_UNROLL for (int k = 0; k < 3; k++) {
        sides[k] = dt_sub8(dt_mul8(p[k][0], p[(k + 1) % 3][1]), dt_mul8(p[k][1], p[(k + 1) % 3][0]));
    }
    dt_f8 error =
        dt_fma8(dt_add8(size, dt_splat8(beam->error)), dt_splat8(4 * beam->error), dt_splat8(1e-36f));
    dt_f8 least = dt_min8(dt_min8(sides[0], sides[1]), sides[2]);
    dt_f8 most = dt_max8(dt_max8(sides[0], sides[1]), sides[2]);
    unsigned missed = dt_less8(error, dt_min8(most, dt_sub8(dt_splat8(0), least)));
    for (unsigned lanes = dt_leaf_lanes(leaf) & ~missed; lanes; lanes &= lanes - 1) {
        beam->corners = dt_leaf_corners(soup, leaf, dt_lowest_bit(lanes));
        if (!beam->visit(beam, leaf->triangles[dt_lowest_bit(lanes)])) {
            return false;
        }
    }
    return true;
}

/* For a cell that could not be refined. */
static DT_TARGET bool DT_WIDE(trace_cell)(const dt_soup *soup, const dt_cell *cell, dt_beam *beam) {
    for (dt_scan scan = {0}; detent__cell_scan(cell, &scan);) {
        if (!DT_WIDE(trace_leaf)(soup, &scan.leaf, beam)) {
            return false;
        }
    }
    return true;
}

/* What a beam needs to meet boxes, in registers. */
#define dt_slabs DT_WIDE(slabs)
typedef struct dt_slabs {
    dt_f8 inverse[3], entry_offset[3], exit_offset[3];
    dt_f8 start, end;
    size_t entry_row[3], exit_row[3]; /* In floats, from the axis's minima. */
} dt_slabs;

DT_INLINE DT_TARGET void DT_WIDE(load_slabs)(const dt_beam *beam, dt_slabs *slabs) {
    DT_UNROLL for (int i = 0; i < 3; i++) {
        slabs->inverse[i] = dt_splat8(beam->inverse[i]);
        slabs->entry_offset[i] = dt_splat8(beam->entry_offset[i]);
        slabs->exit_offset[i] = dt_splat8(beam->exit_offset[i]);
        slabs->entry_row[i] = beam->entry_row[i];
        slabs->exit_row[i] = beam->entry_row[i] ^ 3 * sizeof(float[DT_LANES]);
    }
    slabs->start = dt_splat8(beam->start);
    slabs->end = dt_splat8(beam->end);
}

/* The lanes whose boxes the beam meets, and where it enters them. */
DT_INLINE DT_TARGET unsigned DT_WIDE(meet_boxes)(const dt_boxes *boxes, const dt_slabs *slabs, dt_f8 *in) {
    dt_f8 entry[3];
    dt_f8 exit[3];
    DT_UNROLL for (int i = 0; i < 3; i++) {
        const char *rows = (const char *)boxes + (size_t)i * sizeof boxes->rows[i];
        entry[i] = dt_fma8(dt_load8((const float *)(rows + slabs->entry_row[i])), slabs->inverse[i],
                           slabs->entry_offset[i]);
        exit[i] = dt_fma8(dt_load8((const float *)(rows + slabs->exit_row[i])), slabs->inverse[i],
                          slabs->exit_offset[i]);
    }
    *in = dt_max8(dt_max8(entry[0], entry[1]), dt_max8(entry[2], slabs->start));
    return dt_at_most8(*in, dt_min8(dt_min8(exit[0], exit[1]), dt_min8(exit[2], slabs->end)));
}

/* Goes down to the nearest child for as long as there is one, and stacks the others. Null if there is none.
 */
DT_INLINE DT_TARGET void *DT_WIDE(dive)(void *link, dt_beam *beam, dt_waiting **top) {
    dt_slabs slabs;
    DT_WIDE(load_slabs)(beam, &slabs);
    const dt_node *node;
    bool entered = false;
    do {
        node = dt_link_target(link);
        dt_f8 in;
        unsigned lanes = DT_WIDE(meet_boxes)(&node->boxes, &slabs, &in);
        if (!lanes) {
            return NULL;
        }
        size_t nearest = (unsigned)dt_lowest_bit(lanes);
        link = dt_load_pointer(&node->links[nearest]);
        if (lanes &= lanes - 1) {
            float entries[DT_LANES];
            dt_store8(entries, in);
            float entry = entries[nearest];
            do {
                size_t lane = (unsigned)dt_lowest_bit(lanes);
                void *other = dt_load_pointer(&node->links[lane]);
                bool nearer = entries[lane] < entry;
                void *farther = nearer ? link : other;
                link = nearer ? other : link;
                dt_prefetch_link(farther);
                *top = stack_link(*top, node, farther, entries[lane] > entry ? entries[lane] : entry);
                entry = entries[lane] < entry ? entries[lane] : entry;
            } while (lanes &= lanes - 1);
        }
        entered = dt_prefetch_child(node, link, entered);
    } while (dt_link_kind(link) == DT_LINK_NODE);
    beam->node = node;
    return link;
}

DT_INLINE DT_TARGET dt_f8 DT_WIDE(form_at)(const dt_form *form, const dt_f8 p[3]) {
    dt_f8 sum = dt_fma8(p[0], dt_splat8(form->times[0]), dt_splat8(form->plus));
    return dt_fma8(p[2], dt_splat8(form->times[2]), dt_fma8(p[1], dt_splat8(form->times[1]), sum));
}

/* A lower bound, in each lane's rod, of the length of the two forms (u, v). NaN or negative if there is none.
 */
DT_INLINE DT_TARGET dt_f8 DT_WIDE(rod_gaps)(const dt_rods *rods, const dt_form *u, const dt_form *v) {
    dt_f8 point[3];
    dt_f8 along_u = dt_splat8(0);
    dt_f8 along_v = along_u;
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        point[axis] = dt_load8(rods->point[axis]);
        along_u = dt_fma8(dt_load8(rods->along[axis]), dt_splat8(u->times[axis]), along_u);
        along_v = dt_fma8(dt_load8(rods->along[axis]), dt_splat8(v->times[axis]), along_v);
    }
    /* One blend of the two forms does not change along the rod. Of unit weight, it is no more than their
     * length. */
    dt_f8 length = dt_sqrt8(dt_fma8(along_u, along_u, dt_fma8(along_v, along_v, dt_splat8(1e-36f))));
    dt_f8 of_u = dt_div8(along_v, length);
    dt_f8 of_v = dt_div8(along_u, length);
    dt_f8 blend =
        dt_sub8(dt_mul8(DT_WIDE(form_at)(u, point), of_u), dt_mul8(DT_WIDE(form_at)(v, point), of_v));
    dt_f8 steepness = dt_splat8(1e-36f);
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        dt_f8 part =
            dt_sub8(dt_mul8(dt_splat8(u->times[axis]), of_u), dt_mul8(dt_splat8(v->times[axis]), of_v));
        steepness = dt_fma8(part, part, steepness);
    }
    dt_f8 error = dt_splat8(4 * (u->corner_error + v->corner_error));
    return dt_sub8(dt_abs8(blend), dt_fma8(dt_sqrt8(steepness), dt_load8(rods->radius), error));
}

/* How far across the beam a point is, in one of the two directions. */
static inline dt_form DT_WIDE(across_beam)(const dt_beam *beam, int i) {
    dt_form form = {.plus = -beam->shift[beam->across[i]], .corner_error = beam->error};
    form.times[beam->across[i]] = 1;
    form.times[beam->along] = beam->shear[beam->across[i]];
    return form;
}

/* Stacks the children whose box and rod the beam meets. */
static DT_TARGET dt_waiting *DT_WIDE(stack_bundles)(const dt_rod_node *node, const dt_beam *beam,
                                                    dt_waiting *top) {
    dt_slabs slabs;
    DT_WIDE(load_slabs)(beam, &slabs);
    dt_f8 in;
    unsigned lanes = DT_WIDE(meet_boxes)(&node->node.boxes, &slabs, &in);
    if (lanes) {
        dt_form u = DT_WIDE(across_beam)(beam, 0);
        dt_form v = DT_WIDE(across_beam)(beam, 1);
        lanes &= ~dt_less8(dt_splat8(0), DT_WIDE(rod_gaps)(&node->rods, &u, &v));
    }
    float entries[DT_LANES];
    dt_store8(entries, in);
    for (; lanes; lanes &= lanes - 1) {
        int lane = dt_lowest_bit(lanes);
        top = stack_link(top, &node->node, dt_load_pointer(&node->node.links[lane]), entries[lane]);
    }
    return top;
}
#undef dt_slabs

static DT_TARGET bool DT_WIDE(trace)(dt_tree *tree, void *const *from, dt_beam *beam) {
    dt_waiting stack[1 + DT_MAX_DEPTH * (DT_LANES - 1)];
    dt_waiting *top = stack;
    top->least_entry = INFINITY;
    beam->node = NULL;
    for (void *link = dt_load_pointer(from);;) {
        if (dt_link_kind(link) == DT_LINK_NODE) {
            link = DT_WIDE(dive)(link, beam, &top);
        }
        if (dt_link_kind(link) == DT_LINK_LEAF) {
            if (!DT_WIDE(trace_leaf)(&tree->soup, dt_link_target(link), beam)) {
                return false;
            }
        } else if (dt_link_kind(link) == DT_LINK_CELL) {
            link = detent__tree_refine(tree, dt_link_target(link));
            if (dt_link_kind(link) != DT_LINK_CELL) {
                continue;
            }
            if (!DT_WIDE(trace_cell)(&tree->soup, dt_link_target(link), beam)) {
                return false;
            }
        } else if (link && tree) {
            beam->steps++;
            top = DT_WIDE(stack_bundles)(dt_link_target(link), beam, top);
        } else if (link && !beam->visit(beam, dt_link_object(link))) {
            return false;
        }
        if (top->least_entry > beam->end || top == stack) {
            return true;
        }
        while (top->entry > beam->end) {
            top--;
        }
        beam->node = top->node;
        link = top->link;
        top--;
    }
}

/* How far a form strays from its value at the middle of a box. */
DT_INLINE DT_TARGET dt_f8 DT_WIDE(form_spread)(const dt_form *form, const dt_f8 half[3]) {
    dt_f8 sum = dt_fma8(half[0], dt_splat8(form->spread[0]), dt_splat8(form->box_error));
    return dt_fma8(half[2], dt_splat8(form->spread[2]), dt_fma8(half[1], dt_splat8(form->spread[1]), sum));
}

/* The keys of things on which the forms u, v, w and z stay within `spread` of `middle`. */
DT_INLINE DT_TARGET unsigned DT_WIDE(keys_of)(const dt_lens *lens, const dt_f8 middle[4],
                                              const dt_f8 spread[4], float limit, float *keys) {
    dt_f8 zero = dt_splat8(0);
    dt_f8 u = dt_max8(dt_sub8(dt_abs8(middle[0]), spread[0]), zero);
    dt_f8 v = dt_max8(dt_sub8(dt_abs8(middle[1]), spread[1]), zero);
    dt_f8 key;
    unsigned cut = 0;
    if (lens->on_screen) {
        dt_f8 w = dt_add8(middle[2], spread[2]);
        dt_f8 inverse = dt_div8(dt_splat8(1), w);
        cut = dt_less8(dt_min8(dt_add8(middle[3], spread[3]), w), zero);
        u = dt_mul8(u, inverse);
        v = dt_mul8(v, inverse);
        key = dt_max8(dt_fma8(u, u, dt_mul8(v, v)), zero);
    } else {
        dt_f8 z = dt_max8(dt_sub8(dt_abs8(middle[3]), spread[3]), zero);
        key = dt_fma8(u, u, dt_fma8(v, v, dt_mul8(z, z)));
    }
    dt_store8(keys, key);
    return dt_at_most8(key, dt_splat8(limit)) & ~cut;
}

DT_INLINE DT_TARGET void DT_WIDE(load_boxes)(const dt_boxes *boxes, dt_f8 center[3], dt_f8 half[3]) {
    DT_UNROLL for (int axis = 0; axis < 3; axis++) {
        dt_f8 min = dt_load8(boxes->rows[axis]);
        half[axis] = dt_mul8(dt_sub8(dt_load8(boxes->rows[3 + axis]), min), dt_splat8(0.5f));
        center[axis] = dt_add8(min, half[axis]);
    }
}

static DT_TARGET unsigned DT_WIDE(box_keys)(const dt_boxes *boxes, const dt_lens *lens, float limit,
                                            float *keys) {
    dt_f8 center[3];
    dt_f8 half[3];
    DT_WIDE(load_boxes)(boxes, center, half);
    dt_f8 middle[4];
    dt_f8 spread[4];
    DT_UNROLL for (int i = 0; i < 4; i++) {
        middle[i] = DT_WIDE(form_at)(&lens->forms[i], center);
        spread[i] = DT_WIDE(form_spread)(&lens->forms[i], half);
    }
    return DT_WIDE(keys_of)(lens, middle, spread, limit, keys) & dt_at_most8(dt_splat8(0), half[0]);
}

static DT_TARGET unsigned DT_WIDE(rod_keys)(const dt_rod_node *node, const dt_lens *lens, float limit,
                                            float *keys) {
    unsigned lanes = DT_WIDE(box_keys)(&node->node.boxes, lens, limit, keys);
    if (!lanes) {
        return 0;
    }
    dt_f8 center[3];
    dt_f8 half[3];
    DT_WIDE(load_boxes)(&node->node.boxes, center, half);
    dt_f8 w = dt_add8(DT_WIDE(form_at)(&lens->forms[2], center), DT_WIDE(form_spread)(&lens->forms[2], half));
    dt_f8 gap = dt_max8(DT_WIDE(rod_gaps)(&node->rods, &lens->forms[0], &lens->forms[1]), dt_splat8(0));
    gap = dt_div8(gap, w);
    dt_f8 key = dt_max8(dt_mul8(gap, gap), dt_load8(keys));
    dt_store8(keys, key);
    return lanes & dt_at_most8(key, dt_splat8(limit));
}

/* The edges that have no foot, for certain: the distance from the base changes along them too quickly. */
DT_INLINE DT_TARGET unsigned DT_WIDE(footless_edges)(const dt_lens *lens, dt_f8 at[3][3]) {
    dt_f8 to_second = dt_splat8(0);
    dt_f8 to_third = to_second;
    dt_f8 square = to_second;
    DT_UNROLL for (int i = 0; i < 3; i++) {
        dt_f8 slope = DT_WIDE(form_at)(&lens->from_base[i], at[0]);
        dt_f8 second = dt_sub8(at[1][i], at[0][i]);
        dt_f8 third = dt_sub8(at[2][i], at[0][i]);
        to_second = dt_fma8(slope, second, to_second);
        to_third = dt_fma8(slope, third, to_third);
        square = dt_fma8(second, second, dt_fma8(third, third, square));
    }
    dt_f8 most = dt_fma8(square, dt_splat8(lens->foot_bend), dt_splat8(lens->foot_error));
    return dt_less8(most, dt_abs8(to_second)) | dt_less8(most, dt_abs8(dt_sub8(to_third, to_second))) << 8 |
           dt_less8(most, dt_abs8(to_third)) << 16;
}

/* The values of the forms u, v, w and z at one corner of each of a leaf's triangles. */
#define dt_values DT_WIDE(values)
typedef struct dt_values {
    dt_f8 of[4];
} dt_values;

/* The keys of what lies between three corners. With `middle_only`, of the point halfway between two. */
DT_INLINE DT_TARGET unsigned DT_WIDE(span_keys)(const dt_lens *lens, const dt_values *a, const dt_values *b,
                                                const dt_values *c, bool middle_only, float limit,
                                                float *keys) {
    dt_f8 middle[4];
    dt_f8 spread[4];
    DT_UNROLL for (int i = 0; i < 4; i++) {
        dt_f8 error = dt_splat8(lens->forms[i].corner_error);
        dt_f8 min = dt_min8(dt_min8(a->of[i], b->of[i]), c->of[i]);
        dt_f8 max = dt_max8(dt_max8(a->of[i], b->of[i]), c->of[i]);
        dt_f8 half = dt_mul8(dt_sub8(max, min), dt_splat8(0.5f));
        middle[i] = dt_add8(min, half);
        spread[i] = middle_only ? error : dt_add8(half, error);
    }
    return DT_WIDE(keys_of)(lens, middle, spread, limit, keys);
}

/* The size of one component of the cross product of two corners' (u, v, w), and how wrong it can be. */
DT_INLINE DT_TARGET dt_f8 DT_WIDE(cross_part)(const dt_lens *lens, const dt_values *a, const dt_values *b,
                                              int i, int j, dt_f8 *error) {
    float one = lens->forms[i].corner_error;
    float other = lens->forms[j].corner_error;
    *error = dt_fma8(dt_add8(dt_abs8(a->of[j]), dt_abs8(b->of[j])), dt_splat8(one),
                     dt_splat8(2 * one * other + 1e-36f));
    *error = dt_fma8(dt_add8(dt_abs8(a->of[i]), dt_abs8(b->of[i])), dt_splat8(other), *error);
    return dt_abs8(dt_sub8(dt_mul8(a->of[i], b->of[j]), dt_mul8(a->of[j], b->of[i])));
}

/* Raises the keys of edges to those of their lines, which is what tells long slanting edges apart. */
DT_INLINE DT_TARGET unsigned DT_WIDE(line_keys)(const dt_lens *lens, const dt_values *a, const dt_values *b,
                                                float limit, float *keys) {
    dt_f8 error;
    dt_f8 moment = DT_WIDE(cross_part)(lens, a, b, 0, 1, &error);
    dt_f8 per_moment = dt_div8(dt_splat8(1), dt_max8(dt_sub8(moment, error), dt_splat8(0)));
    dt_f8 square = dt_splat8(1e-30f);
    DT_UNROLL for (int i = 0; i < 2; i++) {
        dt_f8 along = DT_WIDE(cross_part)(lens, a, b, i, 2, &error);
        along = dt_mul8(dt_add8(along, error), per_moment);
        square = dt_fma8(along, along, square);
    }
    dt_f8 key = dt_max8(dt_div8(dt_splat8(1), square), dt_load8(keys));
    dt_store8(keys, key);
    return dt_at_most8(key, dt_splat8(limit));
}

/* How the squared distance from the base falls at the start of edges and rises at their end. Returns the
 * error. */
DT_INLINE DT_TARGET dt_f8 DT_WIDE(foot_slopes)(const dt_lens *lens, const dt_f8 from[3], const dt_f8 to[3],
                                               dt_f8 *falls, dt_f8 *rises) {
    dt_f8 error = dt_splat8(1e-36f);
    *falls = *rises = dt_splat8(0);
    DT_UNROLL for (int i = 0; i < 3; i++) {
        dt_f8 along = dt_sub8(to[i], from[i]);
        *falls = dt_sub8(*falls, dt_mul8(DT_WIDE(form_at)(&lens->from_base[i], from), along));
        *rises = dt_fma8(DT_WIDE(form_at)(&lens->from_base[i], to), along, *rises);
        error = dt_fma8(dt_abs8(along), dt_splat8(2 * lens->slope_error), error);
    }
    return error;
}

static DT_TARGET bool DT_WIDE(has_foot)(const dt_soup *soup, const dt_leaf *leaf, const dt_lens *lens,
                                        unsigned places) {
    dt_f8 at[3][3];
    DT_WIDE(gather)(soup, leaf, at);
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f8 falls, rises;
        dt_f8 error = DT_WIDE(foot_slopes)(lens, at[k], at[(k + 1) % 3], &falls, &rises);
        places &= ~(dt_less8(dt_add8(dt_min8(falls, rises), error), dt_splat8(0)) << 8 * k);
    }
    return places != 0;
}

static DT_TARGET unsigned DT_WIDE(sift_feet)(const dt_soup *soup, const dt_node *node, const dt_lens *lens,
                                             unsigned lanes) {
    for (unsigned left = lanes; left; left &= left - 1) {
        const void *link = dt_load_pointer(&node->links[dt_lowest_bit(left)]);
        if (dt_link_kind(link) != DT_LINK_LEAF) {
            continue;
        }
        const dt_leaf *leaf = dt_link_target(link);
        dt_f8 at[3][3];
        DT_WIDE(gather)(soup, leaf, at);
        unsigned places = ~DT_WIDE(footless_edges)(lens, at) & 0xffffff;
        if (!places || !DT_WIDE(has_foot)(soup, leaf, lens, places)) {
            lanes &= ~(1u << dt_lowest_bit(left));
        }
    }
    return lanes;
}

/* Narrows edges to the stretch on which their feet are. Returns the lanes that have none. */
DT_INLINE DT_TARGET unsigned DT_WIDE(narrow_to_feet)(const dt_lens *lens, const dt_f8 from[3],
                                                     const dt_f8 to[3], dt_values *a, dt_values *b) {
    dt_f8 zero = dt_splat8(0);
    dt_f8 one = dt_splat8(1);
    dt_f8 falls, rises;
    dt_f8 error = DT_WIDE(foot_slopes)(lens, from, to, &falls, &rises);
    dt_f8 both = dt_add8(falls, rises);
    dt_f8 most = dt_max8(dt_add8(both, dt_add8(error, error)), error);
    dt_f8 from_start = dt_min8(dt_max8(dt_div8(dt_sub8(falls, error), most), zero), one);
    dt_f8 from_end = dt_min8(dt_max8(dt_div8(dt_sub8(rises, error), most), zero), one);
    DT_UNROLL for (int i = 0; i < 4; i++) {
        dt_f8 back = dt_sub8(a->of[i], b->of[i]);
        a->of[i] = dt_sub8(a->of[i], dt_mul8(back, from_start));
        b->of[i] = dt_fma8(back, from_end, b->of[i]);
    }
    return dt_less8(dt_add8(dt_min8(falls, rises), error), zero);
}

DT_INLINE DT_TARGET unsigned DT_WIDE(edge_keys)(const dt_lens *lens, dt_f8 at[3][3],
                                                const dt_values values[3], int k, dt_seek seek, float limit,
                                                float *keys) {
    int next = k == 2 ? 0 : k + 1;
    dt_values a = values[k];
    dt_values b = values[next];
    unsigned footless = seek == DT_SEEK_FEET ? DT_WIDE(narrow_to_feet)(lens, at[k], at[next], &a, &b) : 0;
    unsigned lanes = DT_WIDE(span_keys)(lens, &a, &b, &b, seek == DT_SEEK_MIDDLES, limit, keys) & ~footless;
    return lanes && seek == DT_SEEK_EDGES ? lanes & DT_WIDE(line_keys)(lens, &a, &b, limit, keys) : lanes;
}

static DT_TARGET unsigned DT_WIDE(leaf_keys)(const dt_soup *soup, const dt_leaf *leaf, const dt_lens *lens,
                                             dt_seek seek, float limit, float *keys) {
    dt_f8 at[3][3];
    DT_WIDE(gather)(soup, leaf, at);
    unsigned possible = dt_leaf_lanes(leaf) * 0x010101u;
    dt_values values[3];
    dt_f8 error[4];
    DT_UNROLL for (int i = 0; i < 4; i++) {
        error[i] = dt_splat8(lens->forms[i].corner_error);
        DT_UNROLL for (int k = 0; k < 3; k++) {
            values[k].of[i] = DT_WIDE(form_at)(&lens->forms[i], at[k]);
        }
    }
    if (seek == DT_SEEK_FACES) {
        return possible & DT_WIDE(span_keys)(lens, &values[0], &values[1], &values[2], false, limit, keys);
    }
    unsigned places = 0;
    for (int k = 0; k < (seek == DT_SEEK_POINTS ? 1 : 3); k++) {
        if (seek <= DT_SEEK_CORNERS) {
            places |= DT_WIDE(keys_of)(lens, values[k].of, error, limit, keys + 8 * k) << 8 * k;
        } else if (possible >> 8 * k & 0xff) {
            places |= DT_WIDE(edge_keys)(lens, at, values, k, seek, limit, keys + 8 * k) << 8 * k;
        }
    }
    return places & possible;
}
#undef dt_values

/* Without a branch for each place, so that compilers vectorise it. */
DT_INLINE DT_TARGET uint32_t DT_WIDE(least_of)(const float *keys, uint32_t places, uint32_t count) {
    uint32_t least = UINT32_MAX;
    DT_NO_UNROLL for (uint32_t place = 0; place < count; place++) {
        uint32_t bits;
        memcpy(&bits, &keys[place], sizeof bits);
        uint32_t key = (bits & ~DT_PLACE_BITS) | place | ((places >> place & 1) - 1);
        least = key < least ? key : least;
    }
    return least;
}

static DT_TARGET uint32_t DT_WIDE(least_key)(const float *keys, uint32_t places) {
    return places >> DT_LANES ? DT_WIDE(least_of)(keys, places, 3 * DT_LANES)
                              : DT_WIDE(least_of)(keys, places, DT_LANES);
}

#include "geometry/capsule.inc"

static const dt_kernels DT_WIDE(kernels) = {DT_WIDE(trace),         DT_WIDE(box_keys),     DT_WIDE(rod_keys),
                                            DT_WIDE(leaf_keys),     DT_WIDE(sift_feet),    DT_WIDE(least_key),
                                            DT_WIDE(capsule_spans), DT_WIDE(segments_near)};
