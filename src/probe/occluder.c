/*
 * Grows a patch from one triangle that is in the way, across every edge where the surface goes on to the
 * other side on screen. Its other edges are its border: silhouettes, open edges, and cuts. Two triangles are
 * joined only where their corners have the very same positions, since only there can no line of sight slip
 * between.
 */
#include "base/assert.h"
#include "probe/occlusion.h"
#include "probe/piece.h"

/* A triangle that is seen at a flatter angle than this, in radians, is left out. */
#define LEAST_ANGLE 1e-4
/* A patch whose first triangle is seen at a flatter angle than this may cast the shade. */
#define SHADE_ANGLE 0.1
/* So many triangles before and after a sliver, in the host's order, are tried before the tree is asked. */
#define LIKELY_SLIVERS 8u
/* Slivers are cut only so many cells from the aim. Cutting each would take half of the time. */
#define SLIVER_ROOM 1024.0
#define MAX_CUTS (DT_PIECE_CORNERS - 3)

typedef struct occluder {
    dt_sight *sight;
    const dt_view *view;
    detent_scratch *scratch;
    const dt_object *object;
    const dt_trace *hit;
    dt_tree *tree;
    double noise; /* No position is rounded by more. */
    double room;  /* The patch grows across edges that come within so many cells of the aim. */
    dt_plane cuts[MAX_CUTS];
    int cut_count;
    /* The line of sight through a position in the buffer has the point corner + x * per_x + y * per_y. */
    detent_vec3 corner, per_x, per_y;
    uint32_t count, limit, table_size;
    uint32_t usual_step; /* From a sliver to a neighbour that does not follow it at once. */
    dt_plane behind;     /* Along the first triangle, and not positive anywhere on the patch. */
} occluder;

/* A triangle measured from the eye. */
typedef struct facet {
    detent_vec3 own[3]; /* In the mesh's space. */
    detent_vec3 at[3];
    detent_vec3 normal;
    double facing; /* The normal times the line of sight to a corner. */
} facet;

static void place_facet(const occluder *o, facet *f) {
    for (int k = 0; k < 3; k++) {
        f->at[k] = dt_sub(dt_affine_point(&o->object->world, f->own[k]), o->view->eye);
    }
    f->normal = dt_triangle_cross(f->at);
    f->facing = dt_dot(f->normal, o->view->orthographic ? o->view->forward : f->at[0]);
}

/* Whether it is wide enough on screen that rounding cannot change which side is seen, or its depth. */
static bool is_solid_facet(const occluder *o, const facet *f) {
    double farthest = 0;
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        farthest = dt_max(farthest, dt_largest(f->at[k]));
        longest = dt_max(longest, dt_largest(dt_sub(f->at[k], f->at[(k + 1) % 3])));
    }
    double least = LEAST_ANGLE * dt_largest(f->normal) + (o->noise + 0x1p-28 * longest) * longest;
    return fabs(f->facing) > 4 * least * (o->view->orthographic ? 1 : farthest);
}

/* The seed is there for a line of sight, so of a one-sided object, what shows the same side as the seed is
 * too. */
static bool is_opaque(const occluder *o, uint32_t triangle, bool front) {
    const dt_trace *hit = o->hit;
    return (o->object->side == 0 || front == o->scratch->members[0].front) &&
           !detent__ignored_corners(hit->scene, hit->selector, hit->object, dt_traced_mesh(hit, hit->object),
                                    triangle);
}

/* Where a triangle's member is noted, or would be. */
static uint16_t *member_entry(const occluder *o, uint32_t triangle) {
    for (uint32_t place = triangle * 2654435761u >> 16;; place++) {
        uint16_t *entry = &o->scratch->member_table[place & (o->table_size - 1)];
        if (*entry == 0 || o->scratch->members[*entry - 1].triangle == triangle) {
            return entry;
        }
    }
}

/* Adds a triangle that is no member yet, at the entry that was found for it. */
static void add_member(occluder *o, uint16_t *entry, const dt_leaf *leaf, uint32_t triangle, bool front) {
    DT_ASSERT(*entry == 0 && o->count < o->limit);
    o->scratch->members[o->count++] = (dt_patch_member){.leaf = leaf, .triangle = triangle, .front = front};
    *entry = (uint16_t)o->count;
}

/* The search for what lies across one edge of a member. */
typedef struct crossing {
    occluder *occluder;
    const dt_patch_member *member;
    dt_f4 from, to;
    bool joined;
} crossing;

/* Takes a triangle whose edge k is the crossing's, if it lies on the other side. An edge is joined only once.
 */
static bool join_across(const crossing *c, const dt_leaf *leaf, uint32_t triangle, dt_corners corners, int k,
                        bool same_way) {
    occluder *o = c->occluder;
    bool front = c->member->front != same_way;
    uint16_t *entry = member_entry(o, triangle);
    facet f;
    if (!*entry && o->count < o->limit && dt_corners_read(corners, f.own)) {
        place_facet(o, &f);
        if ((f.facing < 0) == front && is_solid_facet(o, &f) && is_opaque(o, triangle, front)) {
            /* A leaf that does not know its corners may be a makeshift one, which does not last. */
            add_member(o, entry, leaf && leaf->first_vertex != UINT32_MAX ? leaf : NULL, triangle, front);
        }
    }
    dt_patch_member *other = *entry ? &o->scratch->members[*entry - 1] : NULL;
    if (!other || other->front != front || other->settled >> k & 1) {
        return false;
    }
    other->settled |= (uint8_t)(1 << k);
    return true;
}

/* Returns whether a triangle has the crossing's edge. */
DT_INLINE bool try_triangle(crossing *c, const dt_leaf *leaf, uint32_t triangle, dt_corners corners) {
    unsigned from = 0;
    unsigned to = 0;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        dt_f4 corner = dt_load3(corners.at[k]);
        from |= (unsigned)(dt_equal4(corner, c->from) == 15) << k;
        to |= (unsigned)(dt_equal4(corner, c->to) == 15) << k;
    }
    if (!from || !to || triangle == c->member->triangle) {
        return false;
    }
    bool same_way = dt_lowest_bit(to) == (dt_lowest_bit(from) + 1) % 3;
    c->joined = join_across(c, leaf, triangle, corners, dt_lowest_bit(same_way ? from : to), same_way);
    return true;
}

/* False once a triangle has the edge. A third one at the same edge is too rare to look for. */
static bool look_across(void *user, const dt_leaf *leaf) {
    crossing *c = user;
    for (int lane = 0; lane < DT_LANES; lane++) {
        if (try_triangle(c, leaf, leaf->triangles[lane],
                         dt_leaf_corners(&c->occluder->tree->soup, leaf, lane))) {
            return false;
        }
    }
    return true;
}

static bool try_in_order(crossing *c, uint32_t step) {
    const dt_soup *soup = &c->occluder->tree->soup;
    uint32_t after = c->member->triangle + step;
    uint32_t before = c->member->triangle - step;
    return (after < soup->count && try_triangle(c, NULL, after, dt_soup_locate(soup, after))) ||
           (before < soup->count && try_triangle(c, NULL, before, dt_soup_locate(soup, before)));
}

/* Among slivers the tree is slow to ask, and neighbours are mostly a few steps apart in the host's order. */
static bool look_in_order(crossing *c) {
    occluder *o = c->occluder;
    if (try_in_order(c, 1) || try_in_order(c, o->usual_step)) {
        return false;
    }
    for (uint32_t step = 2; step <= LIKELY_SLIVERS; step++) {
        if (try_in_order(c, step)) {
            o->usual_step = step;
            return false;
        }
    }
    return true;
}

static bool is_sliver_facet(const facet *f) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        longest = dt_max(longest, dt_largest(dt_sub(f->at[k], f->at[(k + 1) % 3])));
    }
    return longest * longest > 6 * dt_largest(f->normal);
}

static bool goes_on_across(occluder *o, dt_patch_member *member, const facet *f, bool sliver, unsigned k,
                           bool in_room) {
    if (member->settled >> k & 1) {
        return true;
    }
    member->settled |= (uint8_t)(1 << k);
    if (!in_room) {
        return false;
    }
    detent_vec3 a = f->own[k];
    detent_vec3 b = f->own[(k + 1) % 3];
    crossing c = {o, member, dt_make4((float)a.x, (float)a.y, (float)a.z, 0),
                  dt_make4((float)b.x, (float)b.y, (float)b.z, 0), false};
    if ((!sliver || look_in_order(&c)) && (!member->leaf || look_across(&c, member->leaf))) {
        detent__tree_leaves_at(o->tree, a, b, 0, look_across, &c);
    }
    return c.joined;
}

static detent_vec2 position_of(const occluder *o, detent_vec3 from_eye) {
    double per_w = 1 / dt_plane_at(o->view->w, from_eye);
    return dt_vec2(DT_CELLS / 2.0 + dt_plane_at(o->sight->x, from_eye) * per_w,
                   DT_CELLS / 2.0 + dt_plane_at(o->sight->y, from_eye) * per_w);
}

static dt_nearness nearness_of(const occluder *o, const facet *f, const dt_cut_piece *piece) {
    double deepest = -HUGE_VAL;
    for (int k = 0; k < piece->count; k++) {
        deepest = dt_max(deepest, dt_dot(o->view->forward, piece->at[k]));
    }
    detent_vec3 normal = dt_scale(f->normal, 1 / f->facing);
    dt_nearness nearness = {dt_dot(normal, o->corner), dt_dot(normal, o->per_x), dt_dot(normal, o->per_y),
                            -deepest};
    if (o->view->orthographic) {
        nearness.at_zero -= dt_dot(normal, f->at[0]);
    } else {
        nearness.least = 1 / deepest;
    }
    return nearness;
}

static void fill_piece(occluder *o, const facet *f, bool sliver, const dt_cut_piece *piece,
                       const detent_vec2 *corners) {
    if (!sliver) {
        dt_nearness nearness = nearness_of(o, f, piece);
        detent__patch_fill(&o->scratch->patch, corners, piece->count, &nearness);
        return;
    }
    double nearness[DT_PIECE_CORNERS];
    for (int k = 0; k < piece->count; k++) {
        double depth = dt_dot(o->view->forward, piece->at[k]);
        nearness[k] = o->view->orthographic ? -depth : 1 / depth;
    }
    detent__patch_fill_sliver(&o->scratch->patch, corners, piece->count, nearness);
}

/* Whether a side on screen may come within the patch's room. */
static bool is_in_room(const occluder *o, detent_vec2 from, detent_vec2 to) {
    detent_vec2 middle = dt_sub2(dt_scale2(dt_add2(from, to), 0.5), dt_vec2(DT_CELLS / 2.0, DT_CELLS / 2.0));
    detent_vec2 half = dt_scale2(dt_sub2(to, from), 0.5);
    return fabs(middle.x) <= o->room + fabs(half.x) && fabs(middle.y) <= o->room + fabs(half.y) &&
           fabs(dt_cross2(middle, half)) <= o->room * (fabs(half.x) + fabs(half.y));
}

static void draw_member(occluder *o, dt_patch_member *member) {
    facet f;
    dt_cut_piece piece;
    dt_corners_read(dt_soup_locate(&o->tree->soup, member->triangle), f.own);
    place_facet(o, &f);
    dt_piece_begin(&piece, f.at);
    for (int i = 0; i < o->cut_count; i++) {
        const dt_plane cut = o->cuts[i];
        if (!(dt_plane_at(cut, f.at[0]) >= 0 && dt_plane_at(cut, f.at[1]) >= 0 &&
              dt_plane_at(cut, f.at[2]) >= 0)) {
            detent__piece_cut(&piece, cut, 0, DT_FIRST_CUT);
        }
    }
    if (piece.count == 0) {
        return;
    }
    detent_vec2 corners[DT_PIECE_CORNERS];
    for (int k = 0; k < piece.count; k++) {
        corners[k] = position_of(o, piece.at[k]);
        o->behind.offset = dt_min(o->behind.offset, -dt_dot(o->behind.normal, piece.at[k]));
    }
    bool sliver = is_sliver_facet(&f);
    fill_piece(o, &f, sliver, &piece, corners);
    for (int k = 0; k < piece.count; k++) {
        detent_vec2 next = corners[k + 1 < piece.count ? k + 1 : 0];
        unsigned side = piece.sides[k];
        if (side >= DT_FIRST_CUT ||
            !goes_on_across(o, member, &f, sliver, side, is_in_room(o, corners[k], next))) {
            detent__patch_border(&o->scratch->patch, corners[k], next);
        }
    }
}

/* Where `plane` times `sign` is at least `least` times w. */
static dt_plane at_least(const occluder *o, dt_plane plane, double sign, double least) {
    dt_plane w = o->view->w;
    return (dt_plane){dt_add_scaled(dt_scale(plane.normal, sign), w.normal, -least),
                      plane.offset * sign - least * w.offset};
}

/* Keeps to what hides for certain, and to a square around the reach. */
static void choose_cuts(occluder *o, double reach, bool slivers) {
    const dt_view *view = o->view;
    const dt_sight *sight = o->sight;
    o->room = reach / sight->cell_size + 1.25;
    double least = slivers ? -SLIVER_ROOM : -o->room;
    /* Nearer than this, rounding would show on screen. */
    double least_w =
        o->noise * (dt_length(sight->x.normal) + dt_length(sight->y.normal)) * 4 / DT_CELL_MARGIN;
    o->cuts[0] = at_least(o, sight->x, 1, least);
    o->cuts[1] = at_least(o, sight->x, -1, least);
    o->cuts[2] = at_least(o, sight->y, 1, least);
    o->cuts[3] = at_least(o, sight->y, -1, least);
    o->cuts[4] = (dt_plane){view->w.normal, view->w.offset - least_w};
    o->cuts[5] = (dt_plane){view->near.normal,
                            view->near.offset - o->noise * dt_length(view->near.normal) / LEAST_ANGLE};
    o->cut_count = 6;
    for (int i = 0; i < view->clip_count; i++) {
        double offset = dt_plane_at(view->clips[i], view->eye) - 2 * o->noise / LEAST_ANGLE;
        o->cuts[o->cut_count++] = (dt_plane){view->clips[i].normal, offset};
    }
}

static void spare_point(occluder *o, detent_vec3 point) {
    detent_vec3 from_eye = dt_sub(point, o->view->eye);
    if (dt_plane_at(o->view->w, from_eye) > 1e-100 && dt_in_range(point)) {
        detent_vec2 position = position_of(o, from_eye);
        detent__patch_border(&o->scratch->patch, position, position);
    }
}

/* The object does not hide its own origin and sockets, nor those of its ancestors: the patch has holes there.
 */
static uint32_t spare_own_points(occluder *o) {
    const detent_scene *scene = o->sight->probe->scene;
    uint32_t points = 0;
    for (uint32_t at = o->hit->object; at != DT_NONE; at = dt_object_at(scene, at)->parent) {
        const dt_object *object = dt_object_at(scene, at);
        const detent_socket *socket;
        spare_point(o, object->origin);
        for (size_t i = 0; (socket = dt_object_socket(scene, at, i)) != NULL; i++, points++) {
            spare_point(o, dt_object_point(object, socket->position));
        }
        points++;
    }
    return points;
}

/* How much deeper than a solid facet a point must be for a line of sight not to take it as lying on that. */
static double depth_margin_of(const occluder *o) {
    const dt_object *object = o->object;
    const detent_vec3 *axes = object->world.axis;
    double stretch = dt_largest(axes[0]) + dt_largest(axes[1]) + dt_largest(axes[2]);
    double slack = stretch * (0x1p-33 * o->tree->magnitude + 0x1p-47 * object->reach * object->shrink);
    return (slack + o->noise) / LEAST_ANGLE + 1e-6 * object->size;
}

static void begin_occluder(occluder *o, dt_sight *sight, const dt_trace *hit) {
    const dt_probe *probe = sight->probe;
    const dt_view *view = probe->view;
    o->sight = sight;
    o->view = view;
    o->scratch = probe->scratch;
    o->hit = hit;
    o->object = dt_object_at(probe->scene, hit->object);
    o->tree = &dt_traced_mesh(hit, hit->object)->tree;
    /* An object that counts as flat may have a trace of thickness, which a line of sight ignores. */
    o->noise =
        0x1p-44 * (o->object->reach + dt_largest(view->eye)) + (o->object->flat ? 4e-7 * o->object->size : 0);
    double half = sight->cell_size * DT_CELLS / 2;
    o->corner = dt_add_scaled(dt_add_scaled(view->corner, view->per_x, probe->aim.x - half), view->per_y,
                              probe->aim.y - half);
    o->per_x = dt_scale(view->per_x, sight->cell_size);
    o->per_y = dt_scale(view->per_y, sight->cell_size);
}

static void begin_members(occluder *o, uint32_t limit) {
    o->count = 0;
    o->usual_step = 2;
    o->limit = limit;
    for (o->table_size = 2; o->table_size < 2 * limit;) {
        o->table_size *= 2;
    }
    memset(o->scratch->member_table, 0, o->table_size * sizeof *o->scratch->member_table);
}

/* About how many triangles as long as this one it takes to cover all that is in reach. */
static double triangles_to_cover(const occluder *o, const facet *f, double reach) {
    detent_vec2 corners[3];
    for (int k = 0; k < 3; k++) {
        if (!(dt_plane_at(o->view->w, f->at[k]) > 0)) {
            return 0;
        }
        corners[k] = position_of(o, f->at[k]);
    }
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        longest = dt_max(longest, dt_length2(dt_sub2(corners[k], corners[(k + 1) % 3])));
    }
    double across = (2 * reach / o->sight->cell_size + 2.5) / longest;
    return 4 * across * across;
}

static void offer_shade(occluder *o, double margin) {
    if (dt_dot(o->behind.normal, o->hit->direction) < SHADE_ANGLE &&
        detent__patch_cast_shade(&o->scratch->patch, &o->scratch->depths)) {
        /* No line of sight through the buffer is longer than this for each unit of depth. */
        double longest = o->view->orthographic
                             ? 1
                             : dt_length(o->corner) + DT_CELLS * (dt_length(o->per_x) + dt_length(o->per_y));
        o->sight->shade =
            (dt_plane){dt_scale(o->behind.normal, 1 / longest), o->behind.offset / longest - margin};
        o->sight->object = DT_NO_SPACE;
    }
}

uint32_t detent__draw_occluder(dt_sight *sight, const dt_trace *hit, double reach, uint64_t affordable) {
    DT_ASSERT(sight->buffered && affordable > 0);
    uint32_t limit = affordable < DT_PATCH_TRIANGLES ? (uint32_t)affordable : DT_PATCH_TRIANGLES;
    occluder o;
    facet seed;
    begin_occluder(&o, sight, hit);
    memcpy(seed.own, hit->at, sizeof seed.own);
    place_facet(&o, &seed);
    if (!is_solid_facet(&o, &seed) || triangles_to_cover(&o, &seed, reach) > (double)affordable) {
        return 0;
    }
    choose_cuts(&o, reach, is_sliver_facet(&seed));
    begin_members(&o, limit);
    o.behind = (dt_plane){dt_scale(dt_normalize(seed.normal), copysign(1, seed.facing)), HUGE_VAL};
    detent__patch_begin(&o.scratch->patch);
    add_member(&o, member_entry(&o, hit->triangle), NULL, hit->triangle, seed.facing < 0);
    for (uint32_t i = 0; i < o.count; i++) {
        draw_member(&o, &o.scratch->members[i]);
    }
    if (sight->probe->settings->elements & (DETENT_ELEMENT_ORIGIN | DETENT_ELEMENT_SOCKET)) {
        sight->drawn += spare_own_points(&o) / 4;
    }
    /* A surface that was too large for now may be drawn again. */
    for (uint32_t i = 0; i < o.count && (o.count < limit || limit == DT_PATCH_TRIANGLES); i++) {
        uint32_t bit = dt_drawn_bit(hit->object, o.scratch->members[i].triangle);
        o.scratch->drawn_bits[bit / 8] |= (uint8_t)(1u << bit % 8);
    }
    double margin = depth_margin_of(&o);
    sight->patches +=
        detent__patch_commit(&o.scratch->patch, o.view->orthographic, margin, &o.scratch->depths);
    offer_shade(&o, margin);
    return o.count;
}
