/* Poses in which the piece stands on a surface, with its heading as it is. */
#include "fit/search.h"

#define SURFACES 6      /* The most that are looked at, one behind the other. */
#define SMALL_STEP 0.06 /* Of the piece's size: how uneven a floor may be. */
#define GRAZING_SINE \
    0.05 /* Nearer to the horizon there is no ground pose, and the drag's own stop applies. */
#define SETTLINGS 3
#define LEVEL_COSINE 0.99999
#define STEEPEST_COSINE 0.3 /* Anything steeper is a wall, whatever the settings say. */

typedef struct footing {
    double height;
    uint32_t object;
    bool is_level;
} footing;

static detent_vec2 middle_of_feet(const dt_fit_body *piece) {
    return dt_scale2(dt_add2(piece->feet[0], piece->feet[2]), 0.5);
}

static bool find_footing(const dt_fit *fit, detent_vec3 foot, double step, footing *found) {
    detent_vec3 up = fit->frame.axis[2];
    dt_ray down = {dt_add_scaled(dt_affine_point(&fit->frame, foot), up, step), dt_negate(up), 0};
    dt_trace trace;
    if (!detent__fit_cast(fit, down, 2 * step, false, &trace)) {
        return false;
    }
    detent_vec3 point;
    detent_vec3 normal;
    detent__trace_surface(&trace, &point, &normal);
    *found = (footing){dt_dot(point, up), trace.object, dt_dot(normal, up) > LEVEL_COSINE};
    return true;
}

static double deck_near(const dt_fit *fit, const footing *found, double size) {
    for (const dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        if (n->object == found->object && n->in_frame && dt_is_near_deck(&n->body, found->height, size)) {
            return n->body.deck;
        }
    }
    return found->height;
}

/*
 * The piece stands on the highest level surface that two of its feet find, so that neither a groove nor a
 * pebble under one foot counts. Where there is none, it stands on the highest point.
 */
bool detent__fit_support(const dt_fit *fit, const dt_fit_body *piece, detent_vec3 origin, double step,
                         dt_support *support) {
    footing found[DT_FEET + 1];
    size_t count = 0;
    bool under_middle = false;
    for (size_t i = 0; i <= DT_FEET && (i < 4 || count > 0); i++) {
        detent_vec2 foot = i > 0 ? piece->feet[i - 1] : middle_of_feet(piece);
        count += find_footing(fit, dt_add(origin, dt_raised(foot, piece->sole)), step, &found[count]);
        under_middle |= i == 0 && count == 1;
    }
    if (!under_middle && count < 3) {
        return false;
    }
    const footing *best = found;
    bool best_is_shared = false;
    for (const footing *one = found; one < found + count; one++) {
        size_t sharing = 0;
        for (const footing *other = found; other < found + count; other++) {
            sharing += one->is_level && other->is_level && fabs(one->height - other->height) <= 1e-4 * step;
        }
        bool is_shared = sharing >= 2;
        if (is_shared != best_is_shared ? is_shared : one->height > best->height) {
            best = one;
            best_is_shared = is_shared;
        }
    }
    *support = (dt_support){deck_near(fit, best, piece->size) - piece->sole, best->object, count >= DT_FEET};
    return true;
}

static void note_level(dt_fit *fit, double height) {
    for (size_t i = 0; i < fit->level_count; i++) {
        if (fabs(fit->levels[i] - height) <= SMALL_STEP * fit->piece.size) {
            return;
        }
    }
    if (fit->level_count < DT_LEVELS) {
        fit->levels[fit->level_count++] = height;
    }
}

/* A piece that is pushed into a wall at an angle, or has no flat side, stops where it touches. */
static void rest_against_walls(dt_fit *fit, dt_finding finding, detent_vec3 origin) {
    const dt_fit_body *piece = &fit->unturned.body;
    dt_range height = dt_range_moved(piece->height, origin.z);
    finding.is_firm = false;
    finding.rank += DT_LOOSE;
    for (const dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        for (size_t i = 0; n->in_frame && i < n->body.side_count; i++) {
            const dt_side *wall = &n->body.sides[i];
            if (dt_range_shared(height, wall->height) <= SMALL_STEP * piece->size) {
                continue;
            }
            detent_vec2 along = dt_left(wall->normal);
            dt_range beside = dt_range_moved(dt_body_range(piece, along), dt_dot2(along, dt_plan(origin)));
            double push = wall->offset - dt_body_range(piece, wall->normal).low -
                          dt_dot2(wall->normal, dt_plan(origin));
            if (push > 0 && push < piece->size && dt_range_shared(beside, wall->whole) > 0) {
                finding.variant = (uint32_t)dt_mix(n->object, i) | 1;
                detent__fit_offer(fit, &finding, dt_add_scaled(origin, dt_raised(wall->normal, 0), push));
            }
        }
    }
}

/* The top of a wall is seldom what is meant, while a floor shows behind it. */
static bool is_wall(const dt_fit *fit, uint32_t object) {
    for (const dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        if (n->object == object && n->in_frame) {
            return dt_range_length(n->body.height) > 3 * n->body.thickness;
        }
    }
    return false;
}

/* A new height moves the piece along the line of sight, and so onto other ground: this repeats. */
static void settle(dt_fit *fit, double height, double step) {
    const dt_heading *heading = &fit->unturned;
    dt_limit limit = {{0, 0, 1}, height - heading->body.sole};
    dt_finding finding = {.kind = DETENT_FIT_REST, .heading = heading};
    detent_vec3 best = {0, 0, 0};
    double least = HUGE_VAL;
    for (int i = 0; i < SETTLINGS && least > 1e-6; i++) {
        detent_vec3 origin;
        dt_support support;
        if (!detent__fit_follow(fit, heading, &limit, 1, &origin) ||
            !detent__fit_support(fit, &heading->body, origin, step, &support)) {
            break;
        }
        origin.z = limit.offset = support.level;
        double miss = detent__fit_miss(fit, heading, origin);
        if (miss < least) {
            least = miss;
            best = origin;
            finding.object = support.object;
            finding.is_firm = support.is_firm && !is_wall(fit, support.object);
        }
    }
    if (least <= 1) {
        /* Firm rests come first, and then what is nearer to the viewer. Both outweigh the distance. */
        double depth =
            dt_dot(dt_sub(dt_affine_point(&fit->frame, best), fit->ray.origin), fit->ray.direction);
        double sizes = dt_max(depth / dt_max(fit->piece.size, 1e-300), 0);
        finding.rank = fit->query.view ? (finding.is_firm ? 0 : 1e9) + dt_min(4 * sizes, 1e8) : 0;
        detent__fit_offer(fit, &finding, best);
        rest_against_walls(fit, finding, best);
    }
}

static bool is_seen_from_behind(const dt_trace *trace) {
    const dt_object *object = dt_object_at(trace->scene, trace->object);
    return object->side >= 0 &&
           dt_dot(dt_triangle_cross(trace->at), dt_affine_vector(&object->inverse, trace->direction)) > 0;
}

/* On a slope the feet must look farther up and down, by their spread. */
static void rest_on_hit(dt_fit *fit, const dt_trace *trace, double step) {
    const dt_fit_body *piece = &fit->unturned.body;
    detent_vec3 point;
    detent_vec3 normal;
    detent__trace_surface(trace, &point, &normal);
    double cosine = dt_dot(normal, fit->frame.axis[2]);
    double height = dt_dot(point, fit->frame.axis[2]);
    if (cosine >= dt_max(fit->query.steepest, STEEPEST_COSINE)) {
        double spread = dt_length2(dt_sub2(piece->feet[0], piece->feet[2])) / 2;
        settle(fit, height, step + (cosine > LEVEL_COSINE ? 0 : spread * sqrt(1 - cosine * cosine) / cosine));
        note_level(fit, height);
    }
}

/* While the held point goes along the ray, the feet go along one beside it. */
static void rest_along_ray(dt_fit *fit) {
    const dt_fit_body *piece = &fit->unturned.body;
    detent_vec3 feet = dt_sub(dt_raised(middle_of_feet(piece), piece->sole), fit->unturned.held);
    dt_ray ray = fit->ray;
    ray.origin = dt_add(ray.origin, dt_affine_vector(&fit->frame, feet));
    double end = fit->query.view ? HUGE_VAL : 2 * fit->query.reach;
    dt_trace trace;
    for (int i = 0; i < SURFACES && detent__fit_cast(fit, ray, end, false, &trace); i++) {
        double step =
            dt_max(SMALL_STEP * piece->size, 1e-6 * dt_object_at(fit->query.scene, trace.object)->size);
        if (i == 0 || !is_seen_from_behind(&trace)) { /* Else the ray is on its way out of a solid. */
            rest_on_hit(fit, &trace, step);
        }
        ray.start = trace.end + step;
    }
}

static bool outline_holds(const dt_fit_body *body, detent_vec2 point) {
    for (size_t i = 0; i < body->corner_count; i++) {
        detent_vec2 corner = body->corners[i];
        if (dt_cross2(dt_sub2(body->corners[(i + 1) % body->corner_count], corner), dt_sub2(point, corner)) <
            0) {
            return false;
        }
    }
    return true;
}

static bool has_rest_near(const dt_fit *fit, double height) {
    for (const dt_fit_pose *pose = fit->poses; pose < fit->poses + fit->pose_count; pose++) {
        double level = dt_dot(pose->origin, pose->up) + fit->unturned.body.sole;
        if (pose->kind == DETENT_FIT_REST && fabs(level - height) <= SMALL_STEP * fit->piece.size) {
            return true;
        }
    }
    return false;
}

/* The ray may slip between two planks, so each deck that the feet would be over is tried too. */
void detent__fit_rests(dt_fit *fit) {
    const dt_heading *heading = &fit->unturned;
    rest_along_ray(fit);
    for (const dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        if (!n->in_frame || n->body.deck_share < 0.25) {
            continue;
        }
        dt_limit limit = {{0, 0, 1}, n->body.deck - heading->body.sole};
        detent_vec3 origin;
        if (!has_rest_near(fit, n->body.deck) && detent__fit_follow(fit, heading, &limit, 1, &origin) &&
            outline_holds(&n->body, dt_add2(dt_plan(origin), middle_of_feet(&heading->body)))) {
            settle(fit, n->body.deck, SMALL_STEP * heading->body.size);
        }
        note_level(fit, n->body.deck);
    }
}

void detent__fit_ground(dt_fit *fit) {
    const dt_fit_body *piece = &fit->unturned.body;
    detent_vec3 normal = dt_affine_pull(&fit->frame, fit->query.ground_normal);
    double foot = dt_origin_is_below(piece) && piece->height.low <= 2 * piece->size ? 0 : dt_body_foot(piece);
    dt_limit limit = {normal, dt_dot(fit->query.ground, fit->query.ground_normal) - foot * normal.z};
    dt_finding finding = {.kind = DETENT_FIT_GROUND, .heading = &fit->unturned, .object = DT_NONE};
    detent_vec3 origin;
    bool grazes = fabs(dt_dot(fit->ray.direction, fit->query.ground_normal)) < GRAZING_SINE;
    if (!grazes && detent__fit_follow(fit, &fit->unturned, &limit, 1, &origin)) {
        detent__fit_offer(fit, &finding, origin);
    }
}
