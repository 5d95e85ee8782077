/* Cuts a polygon into triangles: a fan if it is convex, else by clipping ears. */
#include "geometry/soup.h"

typedef struct polygon_cutter {
    dt_soup *soup;
    dt_polygon_corner *corners;
    uint32_t triangle;
    uint32_t source;
    unsigned traits;
} polygon_cutter;

static double turn_of(detent_vec2 a, detent_vec2 b, detent_vec2 c) {
    return dt_cross2(dt_sub2(b, a), dt_sub2(c, b));
}

/* Links the corners and lays them out counter-clockwise in 2D. False if the polygon is to be skipped. */
static bool flatten_polygon(const dt_soup *soup, dt_polygon_corner *corners, uint32_t count) {
    detent_vec3 fan[3] = {dt_soup_position(soup, corners[0].vertex)};
    detent_vec3 normal = {0, 0, 0};
    double area = 0;
    bool finite = true;
    for (uint32_t i = 0; i < count; i++) {
        corners[i].previous = i ? i - 1 : count - 1;
        corners[i].next = i + 1 < count ? i + 1 : 0;
        corners[i].outline = true;
        fan[1] = dt_soup_position(soup, corners[i].vertex);
        fan[2] = dt_soup_position(soup, corners[corners[i].next].vertex);
        detent_vec3 piece = dt_triangle_cross(fan);
        normal = dt_add(normal, piece);
        area += dt_dot(piece, piece);
        finite = finite && dt_in_range(fan[1]);
    }
    int axis = dt_largest_axis(normal);
    double flip = dt_component(normal, axis) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < count; i++) {
        detent_vec3 p = dt_soup_position(soup, corners[i].vertex);
        corners[i].at = dt_vec2(dt_component(p, (axis + 1) % 3), flip * dt_component(p, (axis + 2) % 3));
    }
    return finite && area > 0;
}

static bool same_place(detent_vec2 a, detent_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* A corner that is given twice has its turn between the edges before and after, so the walk laps its start.
 */
static bool is_convex(const dt_polygon_corner *corners, uint32_t count) {
    detent_vec2 heading = {0, 0};
    for (uint32_t i = 0; i < 2 * count; i++) {
        const dt_polygon_corner *corner = &corners[i < count ? i : i - count];
        if (same_place(corner->at, corners[corner->next].at)) {
            continue;
        }
        detent_vec2 edge = dt_sub2(corners[corner->next].at, corner->at);
        bool reflex = dt_cross2(heading, edge) < 0;
        if (reflex || i >= count) {
            return !reflex;
        }
        heading = edge;
    }
    return true;
}

/* Corners that repeat the ear's own, as at the bridge to a hole, are not in its way. */
static bool is_ear(const dt_polygon_corner *corners, uint32_t tip) {
    detent_vec2 a = corners[corners[tip].previous].at;
    detent_vec2 b = corners[tip].at;
    detent_vec2 c = corners[corners[tip].next].at;
    if (same_place(a, b) || same_place(b, c)) {
        return true;
    }
    if (turn_of(a, b, c) <= 0) {
        return false;
    }
    for (uint32_t i = corners[corners[tip].next].next; i != corners[tip].previous; i = corners[i].next) {
        detent_vec2 p = corners[i].at;
        if (turn_of(c, a, p) >= 0 && turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 && !same_place(p, a) &&
            !same_place(p, b) && !same_place(p, c)) {
            return false;
        }
    }
    return true;
}

static void clip_corner(polygon_cutter *cutter, uint32_t tip) {
    dt_polygon_corner *b = &cutter->corners[tip];
    dt_polygon_corner *a = &cutter->corners[b->previous];
    dt_polygon_corner *c = &cutter->corners[b->next];
    bool last = c->next == b->previous;
    unsigned edges = (a->outline ? 1u : 0) | (b->outline ? 2u : 0) | (last && c->outline ? 4u : 0);
    bool skipped = cutter->traits & DT_TRAIT_VOID;
    dt_soup_put(cutter->soup, cutter->triangle++, a->vertex, skipped ? a->vertex : b->vertex,
                skipped ? a->vertex : c->vertex, cutter->traits | edges, cutter->source);
    a->next = b->next;
    a->outline = false;
    c->previous = b->previous;
}

detent_result detent__polygon_cut(dt_soup *soup, uint32_t first, uint32_t source, dt_polygon_corner *corners,
                                  uint32_t count) {
    bool sound = flatten_polygon(soup, corners, count);
    polygon_cutter cutter = {soup, corners, first, source, DT_TRAIT_GIVEN | (sound ? 0u : DT_TRAIT_VOID)};
    bool fan = !sound || is_convex(corners, count);
    if (!fan && count > DETENT_MAX_CONCAVE_CORNERS) {
        return DETENT_ERROR_LIMIT;
    }
    uint32_t tip = 1;
    for (uint32_t left = count, refused = 0; left > 2;) {
        fan = fan || refused > left; /* An outline that crosses itself may have no ear. */
        if (fan || is_ear(corners, tip)) {
            clip_corner(&cutter, tip);
            tip = fan ? corners[tip].next : corners[tip].previous;
            refused = 0;
            left--;
        } else {
            tip = corners[tip].next;
            refused++;
        }
    }
    return DETENT_OK;
}
