/* Twins share the centre of their mesh's box, so the shown meshes are sorted along one direction and each is
 * compared with the few beside it. */
#include "check/twins.h"

#include "base/points.h"
#include "check/spread.h"
#include "document/draw.h"
#include "document/pieces.h"

#include <stdlib.h>

/* As parts of a mesh's size: what counts as the same place, and as the same outline after a turn. */
static const double SAME_PLACE = 1e-4, SAME_OUTLINE = 2e-3;

/* Along no axis or diagonal of a lattice, so that few centres have the same distance along it. */
static const detent_vec3 SORT_DIRECTION = {0.7548776662, 0.3247179572, 0.5698402910};

typedef struct shown_mesh {
    double key, size;
    detent_vec3 center;
    document_node node, piece;
    document_mesh mesh;
    bool suspect; /* It lies below the roots. */
} shown_mesh;

/* How many of a suspect piece's meshes there are, and how many of them repeat another's. */
typedef struct tally {
    uint32_t meshes, repeated;
    document_node original;
} tally;

typedef struct search {
    const document *doc;
    LIST(shown_mesh) shown;
    LIST(bool) suspects; /* By node. */
    detent_box region;   /* Holds the centres of the suspects. */
    spread spread;
    const shown_mesh *measured; /* Whose spread that is. */
    bool failed;
} search;

/* False for a mesh with no extent. */
static bool measure(const document *doc, const document_drawable *drawable, shown_mesh *shown) {
    detent_vec3 low, high;
    if (!document_mesh_bounds(doc, drawable->mesh, &low, &high))
        return false;
    low = detent_mat4_point(drawable->world, low);
    high = detent_mat4_point(drawable->world, high);
    *shown = (shown_mesh){.size = vec_length(vec_sub(high, low)),
                          .center = vec_scale(vec_add(low, high), 0.5),
                          .node = drawable->node,
                          .mesh = drawable->mesh};
    shown->key = vec_dot(shown->center, SORT_DIRECTION);
    return shown->size > 0 && isfinite(shown->size + shown->key);
}

static bool mark_suspects(search *s, document_node root) {
    document_node first = root ? root : document_next(s->doc, 0, 0);
    for (document_node node = first; node; node = document_next(s->doc, node, root)) {
        while (s->suspects.count <= node)
            if (!LIST_PUSH(s->suspects, false))
                return false;
        s->suspects.items[node] = true;
    }
    return true;
}

static void gather(void *user, const document_drawable *drawable) {
    search *s = user;
    shown_mesh shown;
    if (!measure(s->doc, drawable, &shown))
        return;
    shown.suspect = shown.node < s->suspects.count && s->suspects.items[shown.node];
    s->failed |= !LIST_PUSH(s->shown, shown);
    if (!shown.suspect)
        return;
    double margin = SAME_OUTLINE * shown.size;
    box_include(&s->region, vec_add(shown.center, vec_make(margin, margin, margin)));
    box_include(&s->region, vec_sub(shown.center, vec_make(margin, margin, margin)));
}

/* Keeps the meshes near the suspects, and finds their pieces. Returns the highest of those. */
static document_node narrow_down(search *s) {
    document_node highest = 0;
    detent_vec3 low = s->region.min, high = s->region.max;
    size_t kept = 0;
    for (size_t i = 0; i < s->shown.count; i++) {
        shown_mesh shown = s->shown.items[i];
        detent_vec3 c = shown.center;
        if (c.x < low.x || c.x > high.x || c.y < low.y || c.y > high.y || c.z < low.z || c.z > high.z)
            continue;
        shown.piece = document_owner(s->doc, shown.node);
        if (shown.piece > highest)
            highest = shown.piece;
        s->shown.items[kept++] = shown;
    }
    s->shown.count = kept;
    return highest;
}

/* Whether a mesh that is turned about its centre still fills the same space, as a tile does after a quarter
 * turn and a ramp does not. Both are measured along the first one's axes, in units of its size. */
static bool fills_same_space(search *s, const shown_mesh *a, const shown_mesh *b) {
    detent_mat4 first = document_world(s->doc, a->node), to_frame;
    detent_transform frame = detent_transform_from_mat4(first);
    frame.translation = a->center;
    frame.scale = vec_make(a->size, a->size, a->size);
    if (detent_mat4_invert(detent_mat4_from_transform(frame), &to_frame) != DETENT_OK)
        return false;
    if (s->measured != a) {
        s->measured = a;
        s->failed |= !spread_measure(&s->spread, s->doc, a->mesh, detent_mat4_multiply(to_frame, first));
    }
    return spread_is_same(&s->spread, detent_mat4_multiply(to_frame, document_world(s->doc, b->node)),
                          SAME_OUTLINE);
}

/* The farthest that a corner of the mesh's box is from its counterpart, after taking away `shift`. */
static double widest_difference(const document *doc, const shown_mesh *a, const shown_mesh *b,
                                detent_vec3 shift) {
    detent_mat4 first = document_world(doc, a->node), second = document_world(doc, b->node);
    detent_box box = box_empty();
    document_mesh_bounds(doc, a->mesh, &box.min, &box.max);
    double widest = 0;
    for (int i = 0; i < 8; i++) {
        detent_vec3 p = detent_mat4_point(first, box_corner(box, i));
        detent_vec3 q = detent_mat4_point(second, box_corner(box, i));
        widest = fmax(widest, vec_length(vec_sub(vec_sub(q, p), shift)));
    }
    return widest;
}

/* Whether `a` is the one of the two that would be listed, and lies in the place of `b`. */
static bool repeats(search *s, const shown_mesh *a, const shown_mesh *b) {
    const document *doc = s->doc;
    detent_vec3 shift = vec_sub(b->center, a->center);
    if (a->piece == b->piece || (b->suspect && b->piece > a->piece) ||
        vec_length(shift) > SAME_OUTLINE * a->size || fabs(a->size - b->size) > SAME_OUTLINE * a->size ||
        !document_same_shape(doc, a->mesh, b->mesh))
        return false;
    if (widest_difference(doc, a, b, shift) <= SAME_PLACE * a->size)
        return vec_length(shift) <= SAME_PLACE * a->size;
    return fills_same_space(s, a, b);
}

static document_node find_original(search *s, size_t index) {
    const shown_mesh *all = s->shown.items, *own = &all[index];
    double window = SAME_OUTLINE * own->size;
    for (size_t i = index; i-- > 0 && all[i].key >= own->key - window;)
        if (repeats(s, own, &all[i]))
            return all[i].piece;
    for (size_t i = index + 1; i < s->shown.count && all[i].key <= own->key + window; i++)
        if (repeats(s, own, &all[i]))
            return all[i].piece;
    return 0;
}

static int by_key(const void *left, const void *right) {
    const shown_mesh *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->piece > b->piece) - (a->piece < b->piece);
}

/* A piece is a twin if every mesh of it repeats one of another piece. */
static bool list_twins(search *s, document_node highest, size_t most, twin_list *twins) {
    tally *tallies = list_new((size_t)highest + 1, sizeof *tallies);
    bool done = tallies != NULL;
    for (size_t i = 0; done && i < s->shown.count; i++)
        tallies[s->shown.items[i].piece].meshes += s->shown.items[i].suspect;
    for (size_t i = 0, found = 0; done && i < s->shown.count && found < most; i++) {
        if (!s->shown.items[i].suspect)
            continue;
        tally *count = &tallies[s->shown.items[i].piece];
        count->original = find_original(s, i);
        count->repeated += count->original != 0;
        found += count->repeated == count->meshes;
    }
    for (document_node piece = 1; done && piece <= highest; piece++)
        if (tallies[piece].meshes > 0 && tallies[piece].repeated == tallies[piece].meshes)
            done = LIST_PUSH(*twins, ((twin){piece, tallies[piece].original}));
    free(tallies);
    return done && !s->failed;
}

bool twins_find(const document *doc, const document_node *roots, size_t count, size_t most,
                twin_list *twins) {
    search s = {.doc = doc, .region = box_empty()};
    for (size_t i = 0; i < count && !s.failed; i++) {
        document_glance_ahead(doc, roots, i, count);
        s.failed = !mark_suspects(&s, roots[i]);
    }
    document_each_drawable(doc, 0, gather, &s);
    document_node highest = narrow_down(&s);
    if (s.shown.count > 0)
        qsort(s.shown.items, s.shown.count, sizeof *s.shown.items, by_key);
    bool done = !s.failed && list_twins(&s, highest, most, twins);
    spread_free(&s.spread);
    free(s.shown.items);
    free(s.suspects.items);
    return done;
}
