/* What the parts of a search for poses share. Unless it says otherwise, all is in the plan of `frame`. */
#ifndef DT_FIT_SEARCH_H
#define DT_FIT_SEARCH_H

#include "fit/body.h"
#include "fit/fit.h"
#include "scene/trace.h"

#define DT_NEIGHBORS 40
#define DT_GROUP_BODIES 32
#define DT_GROUP_OBJECTS 24 /* A subtree with more is a part of the level, not one piece. */
#define DT_CONTACTS 48
#define DT_LEVELS 12

/*
 * A pose costs the square of its share of the reach, plus one of these for how loosely it matches. So near
 * the aim the better match wins, and far from it the nearer pose.
 */
#define DT_EXACT 0.0
#define DT_GOOD 0.05
#define DT_FAIR 0.15
#define DT_LOOSE 0.3
#define DT_UNLIKELY_MATCH 0.6

/* A piece near the aim: one mesh, or all the meshes of a small subtree. */
typedef struct dt_neighbor {
    uint32_t object;
    uint32_t family; /* The root of the subtree that it is a part of, or itself. */
    bool is_group;
    double doubt;   /* Added to the cost of its poses. */
    detent_vec3 up; /* In the world. */
    bool in_frame;  /* It shares the frame's up, and `body` is set. */
    dt_fit_body body;
} dt_neighbor;

/* The piece at one heading, with its origin at zero. */
typedef struct dt_heading {
    detent_vec2 turn; /* The cosine and the sine. */
    bool is_far;
    detent_vec3 held;
    detent_vec3 anchor; /* The piece's origin, while `body` is one of its parts. */
    dt_fit_body body;
} dt_heading;

/* The piece's origin is to have dot(normal, origin) = offset. */
typedef struct dt_limit {
    detent_vec3 normal;
    double offset;
} dt_limit;

/* A side of the piece can touch a side of a neighbour. */
typedef struct dt_contact_line {
    const dt_neighbor *neighbor;
    detent_vec2 turn;
    size_t ours, theirs;
    double level; /* Of the piece's origin. */
} dt_contact_line;

typedef struct dt_group_body {
    uint64_t key; /* 0: free. */
    uint64_t used;
    dt_fit_body body;
} dt_group_body;

struct dt_fit {
    dt_memory *memory;
    bool failed;
    bool is_current;
    dt_fit_query query;
    dt_ray ray;     /* In the world. */
    double deepest; /* No pose is farther along it. */
    double
        crowded_reach; /* A length: so near the ray there are already all the neighbours that fit can take. */
    /* The piece in its own plan, and from there to the world, without the origin. */
    dt_fit_body piece;
    dt_affine piece_to_world;
    /* The frame that is being searched: orthonormal axes, and the turn that stands the piece up in it. */
    dt_affine frame;
    detent_quat stance;
    bool joints_only;
    size_t part; /* 0 while the whole piece is searched, else the number of one of its meshes, from 1. */
    double least_cosine; /* Of the query's angle. */
    dt_heading unturned, turned;
    size_t neighbor_count, contact_count, level_count, pose_count;
    dt_neighbor neighbors[DT_NEIGHBORS];
    dt_contact_line contacts[DT_CONTACTS];
    double levels[DT_LEVELS]; /* The heights of floors near the aim. */
    dt_fit_pose poses[DT_FIT_POSES];
    dt_triangles sample;
    uint64_t clock;
    dt_group_body groups[DT_GROUP_BODIES];
};

static inline uint64_t dt_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* Turns are unit complex numbers. */
static inline detent_vec2 dt_turned(detent_vec2 v, detent_vec2 turn) {
    return dt_vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

/* The smaller of two lengths over the larger. */
static inline double dt_likeness(double a, double b) {
    return dt_max(a, b) > 0 ? dt_min(a, b) / dt_max(a, b) : 1;
}

/* Whether one length is a half, a third or a quarter of the other, or two thirds, as in a kit. */
static inline bool dt_lengths_are_kin(double a, double b) {
    double twelfths = 12 * dt_likeness(a, b);
    double whole = round(twelfths);
    return fabs(twelfths - whole) < 0.1 && (whole == 3 || whole == 4 || whole == 6 || whole == 8);
}

/* Like walls astride two rims of a floor must overlap so far where they meet, or the room would not close. */
static inline double dt_corner_overlap(const dt_fit_body *a, const dt_fit_body *b) {
    double thickness = dt_max(a->thickness, b->thickness);
    bool is_corner = thickness < HUGE_VAL && fabs(dt_dot2(a->axis, b->axis)) < 0.9;
    return is_corner && dt_likeness(a->thickness, b->thickness) >= 0.3 ? 1.01 * thickness : 0;
}

/* An origin half way up a piece was put there by a tool. Any other is its author's level. */
static inline bool dt_origin_is_level(const dt_fit_body *body) {
    return fabs(body->origin.z - dt_range_middle(body->height)) >= 0.02 * dt_range_length(body->height);
}

/* A wall cabinet's origin is on the floor. */
static inline bool dt_origin_is_below(const dt_fit_body *body) {
    return body->height.low - body->origin.z > 0.1 * body->size;
}

/* The height on which a piece of a kit stands: its origin's, if its lowest point is nearly there. */
static inline double dt_body_foot(const dt_fit_body *body) {
    double sunk = body->origin.z - body->height.low;
    return dt_origin_is_level(body) && sunk > 0 && sunk <= 0.04 * body->size ? body->origin.z : body->sole;
}

/* pieces.c: bodies in the frame. Each returns false if there is none; without memory it also sets `failed`.
 */

dt_affine detent__fit_frame(detent_vec3 up);
/* Sets `piece`, standing along `up`. */
bool detent__fit_measure_piece(dt_fit *fit, detent_vec3 up);
/* The piece after a turn in the world, with its origin at zero. */
bool detent__fit_place_piece(const dt_fit *fit, const dt_affine *frame, detent_quat turn,
                             dt_fit_body *placed);
/* One mesh of the piece in its stance, with its own origin at zero. */
bool detent__fit_place_part(dt_fit *fit, const dt_shape *shape, dt_heading *part);
bool detent__fit_place_mesh(dt_fit *fit, const dt_affine *frame, uint32_t object, dt_fit_body *placed);
bool detent__fit_place_group(dt_fit *fit, const dt_affine *frame, uint32_t root, dt_fit_body *placed);

/* neighbors.c */

/* Lists the pieces within `radius` of the ray. Returns the object that the ray meets first, or DT_NONE. */
uint32_t detent__fit_gather(dt_fit *fit, double radius, double size);
void detent__fit_place_neighbors(dt_fit *fit);
/* The body of the model of several nodes that an object is one of. */
bool detent__fit_place_family(dt_fit *fit, const dt_affine *frame, uint32_t object, dt_fit_body *placed);
/* Whether a box of the world comes within `radius` of a place where the held point could be. */
bool detent__fit_is_near(const dt_fit *fit, detent_box box, double radius);
/* The longest that the reach is anywhere in a box of the world. */
double detent__fit_reach_in(const dt_fit *fit, detent_box box);
/* How far along a ray it first comes within `margin` of a box on every axis, or HUGE_VAL. */
double detent__fit_entry_depth(detent_vec3 origin, detent_vec3 direction, double start, detent_box box,
                               double margin);

/* poses.c */

/* A pose that a source has found. */
typedef struct dt_finding {
    detent_fit_kind kind;
    const dt_heading *heading;
    const dt_neighbor *neighbor; /* Null for a surface that a ray found, which is then `object`. */
    uint32_t object;
    uint32_t variant; /* Tells it from the others with that neighbour and heading. */
    double looseness;
    double rank; /* Adds to the cost too, but takes nothing from the reach. */
    bool yields, is_firm;
    bool is_guess;                /* It gives way to a well-matched joint that is almost the same pose. */
    bool at_any_turn;             /* The query's angle does not limit it. */
    const dt_side *ours, *theirs; /* Null if it is the piece's bottom and the neighbour's top that meet. */
} dt_finding;

/* The piece at a heading. It lasts until another is asked for. */
const dt_heading *detent__fit_heading(dt_fit *fit, detent_vec2 turn);
/* The origin within the limits and the locks that takes the held point nearest to the aim. */
bool detent__fit_follow(const dt_fit *fit, const dt_heading *heading, const dt_limit *limits, size_t count,
                        detent_vec3 *origin);
/* How far the held point is from the aim, as a share of the reach. */
double detent__fit_miss(const dt_fit *fit, const dt_heading *heading, detent_vec3 origin);
/* Lists a pose if it is in reach and keeps to the locks. */
void detent__fit_offer(dt_fit *fit, const dt_finding *finding, detent_vec3 origin);
/* The same for a pose whose origin, turn, held point and id are set, in the world. */
void detent__fit_list(dt_fit *fit, dt_fit_pose *pose, double looseness, double rank);
double detent__fit_distance(const dt_fit *fit, detent_vec3 held);
bool detent__fit_before(const dt_fit_pose *a, const dt_fit_pose *b);

/* The sources of poses. */

void detent__fit_sockets(dt_fit *fit);
void detent__fit_side_joints(dt_fit *fit, const dt_heading *heading, const dt_neighbor *neighbor,
                             const dt_side *ours, const dt_side *theirs);
void detent__fit_stacks(dt_fit *fit, const dt_heading *heading, const dt_neighbor *neighbor,
                        detent_vec2 along);
/* The stacks that need no sides. */
void detent__fit_stack_ends(dt_fit *fit, const dt_neighbor *neighbor);
void detent__fit_against_wall(dt_fit *fit, const dt_heading *heading, const dt_neighbor *neighbor,
                              const dt_side *ours, const dt_side *theirs);
void detent__fit_corners(dt_fit *fit);
/* Also sets `levels`. */
void detent__fit_rests(dt_fit *fit);
void detent__fit_ground(dt_fit *fit);

/* The height of the piece's origin when it stands beside a neighbour. */
double detent__fit_level_beside(const dt_fit_body *piece, const dt_fit_body *neighbor);

/* What is under a piece's feet. */
typedef struct dt_support {
    double level; /* Of its origin, when it stands on that. */
    uint32_t object;
    bool is_firm;
} dt_support;

/* Looks for a floor within `step` of the feet of the piece at `origin`. */
bool detent__fit_support(const dt_fit *fit, const dt_fit_body *piece, detent_vec3 origin, double step,
                         dt_support *support);

/* repeat.c */
bool detent__body_is_regular(const dt_fit_body *body);
detent_vec2 detent__body_middle(const dt_fit_body *body);

/* clash.c: `is_seen` says that the held point is in sight. */
bool detent__fit_is_blocked(dt_fit *fit, const dt_fit_pose *pose, bool is_seen);

/* Casts a ray in the world, through what the view's clip planes leave. With `any` the hit may not be the
 * first. */
bool detent__fit_cast(const dt_fit *fit, dt_ray ray, double end, bool any, dt_trace *trace);

#define DT_DECK_RELIEF 0.015

/* A road marking or a worn flagstone is all but level with its deck, and must not make the piece bob. */
static inline bool dt_is_near_deck(const dt_fit_body *body, double height, double size) {
    return body->deck_share >= 0.5 && fabs(body->deck - height) <= DT_DECK_RELIEF * size;
}

#endif
