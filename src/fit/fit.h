/*
 * Fit: the whole poses in which a piece meets its neighbours by their own shapes. It reads a query and the
 * scene, and knows nothing of drags. Finding poses is cheap; testing one is left until it is wanted.
 */
#ifndef DT_FIT_H
#define DT_FIT_H

#include "detent/fit.h"
#include "shapes/shapes.h"
#include "snap/view.h"

#define DT_FIT_POSES 96

/* Points and directions are in the world, and the piece is where it began. */
typedef struct dt_fit_query {
    const detent_scene *scene;
    detent_scratch *scratch;
    dt_selector selector;
    dt_shape_span shapes;
    dt_affine model;  /* The piece's own origin and axes. */
    detent_vec3 held; /* The point that is to end near the aim. */
    bool held_inside; /* It is no point of the surface, so it may be seen from a little above. */
    detent_vec3
        back; /* Not zero if the host says that the piece hangs on walls, by the side that looks this way. */
    /* Without a view, the aim is where the held point is, and `reach` is a length. */
    const dt_view *view;
    detent_vec2 aim;
    double reach;
    uint64_t kept;     /* The pose with this id, unless that is 0, */
    double kept_reach; /* reaches so much farther, so that a trembling hand does not lose it. */
    detent_vec3 up;
    bool has_ground; /* There is a plane to stand on where there is nothing else. */
    detent_vec3 ground, ground_normal;
    double steepest; /* The cosine of the steepest slope to rest on. */
    double turned;   /* Degrees about up by which the user has turned the piece. */
    double angle;    /* The most degrees that fit adds to that. */
    bool every_turn; /* Also list the poses that need more. */
    /* The origin stays in the planes across these directions, which are orthonormal, and nothing turns. */
    size_t lock_count;
    detent_vec3 locks[2];
} dt_fit_query;

typedef enum dt_fit_verdict {
    DT_FIT_GOOD,
    DT_FIT_HIDDEN,  /* The held point cannot be seen. */
    DT_FIT_BLOCKED, /* The piece passes through something. */
    DT_FIT_BEHIND,  /* It is a loose match, and the piece stands firmly on something before it. */
    DT_FIT_UNTESTED
} dt_fit_verdict;

/* The piece turns by `turn` about its origin, which goes to `origin`. */
typedef struct dt_fit_pose {
    uint64_t id; /* The same from one update to the next. */
    detent_fit_kind kind;
    detent_vec3 origin;
    detent_quat turn;
    detent_vec3 held;
    detent_vec3 up;
    detent_vec3 normal; /* Of what it meets. */
    double distance;    /* Of the held point from the aim. */
    double cost;        /* Ranks poses of one kind: the distance, how loose the match is, how many agree. */
    double looseness;
    uint32_t neighbor; /* An object's index, or DT_NONE. */
    bool turns_far;    /* By more than `angle`. */
    bool yields;       /* To a firm rest before it. */
    bool is_firm;      /* It rests with all its feet on a floor, or hangs by the side that is made for it. */
    bool is_guess;
    dt_fit_verdict verdict;
    /* The corners of the two sides that meet: the piece's, in this pose, and the neighbour's. */
    detent_vec3 sides[2][4];
    uint32_t voter;
    int votes;
} dt_fit_pose;

/* The working memory of searches, and the poses of the last. */
typedef struct dt_fit dt_fit;

/* The one that a scratch keeps, made on the first call. Null without memory. */
dt_fit *detent__scratch_fit(detent_scratch *scratch);

/* Finds the poses in reach. What `query` points to must last while they are tested. Errors: _OUT_OF_MEMORY.
 */
detent_result detent__fit_search(dt_fit *fit, const dt_fit_query *query);

/* Call this when anything but the aim may have changed. */
void detent__fit_forget(detent_scratch *scratch);
/* Whether the last search had this aim, and has not been forgotten. */
bool detent__fit_is_current(const dt_fit *fit, const dt_fit_query *query);

typedef struct dt_fit_poses {
    dt_fit_pose *items;
    size_t count;
} dt_fit_poses;

/* Those of the last search, the best first. */
dt_fit_poses detent__fit_poses(dt_fit *fit);

/* Orders the poses of one kind, as the share of the reach at which an exact match would rank the same. */
double detent__fit_standing(const dt_fit_pose *pose);

/* Tests a pose of the last search, once. */
dt_fit_verdict detent__fit_test(dt_fit *fit, dt_fit_pose *pose);

/* Whether memory ran out in a test since the last search, so that its verdict means nothing. */
bool detent__fit_failed(const dt_fit *fit);

/* The direction along which the piece of the last search stood, where it began. */
detent_vec3 detent__fit_piece_up(const dt_fit *fit);
/* As a search that looks for no poses, with the piece standing along `up`. Errors: _OUT_OF_MEMORY. */
detent_result detent__fit_take_piece(dt_fit *fit, const dt_fit_query *query, detent_vec3 up);

/* How a query's piece repeats. It ends the last search. Errors: DETENT_ERROR_OUT_OF_MEMORY. */
detent_result detent__fit_repeat(dt_fit *fit, const dt_fit_query *query, detent_fit_repeat *repeat);
/*
 * The same for the piece of the last search, after a turn. If `flips` is not null, a triangle sets it and has
 * steps too: they move its centre, and each copy is turned half way round from the last.
 */
detent_fit_repeat detent__fit_last_repeat(const dt_fit *fit, detent_quat turn, bool *flips);

/*
 * Moves a pose of the last search's piece, and says whether it then passes through nothing. With `settles` it
 * follows the surface that it rests on, and must find a floor.
 */
bool detent__fit_shift(dt_fit *fit, dt_fit_pose *pose, detent_vec3 shift, bool settles);

#endif
