/* How two pieces meet. The boxes decide what is worth asking, and the library's fit and overlap queries
 * answer. */
#include "check/survey.h"

#include "base/encoding.h"

#include <stdlib.h>

/* As parts of the smaller piece's size. An overlap is deep if no nudge of this length ends it. Kits sink
 * walls into floors and let branches overhang, all by less. */
static const double DEEP = 0.15;

/* A piece touches what it would meet after a nudge down or up, or after a longer one sideways. */
static const double TOUCH_UPRIGHT = 0.01, TOUCH_SIDEWAYS = 0.03, MOUNTED = 0.3;

/* Pieces that are turned against their joint by more degrees than this were not meant to join. */
static const double SMALL_ANGLE = 3;

typedef struct known_contact {
    uint64_t key; /* 0 in a free slot. */
    contact found;
} known_contact;

static uint64_t hash_in_frame(uint64_t hash, const piece *a, detent_vec3 v, double unit) {
    double coarse[3];
    for (int i = 0; i < 3; i++)
        coarse[i] = round(vec_dot(v, a->axes[i]) / unit) + 0;
    return hash_bytes(hash, coarse, sizeof coarse);
}

/* Equal for pairs of the same assets that lie alike, to a tenth of what counts as exact. */
static uint64_t key_of(const survey *s, const piece *a, const piece *b, uint64_t question) {
    const uint64_t assets[] = {question, a->asset, b->asset};
    const double unit = CHECK_EXACT / 10;
    uint64_t hash = hash_bytes(HASH_START, assets, sizeof assets);
    hash = hash_in_frame(hash, a, vec_sub(b->origin, a->origin), unit * a->size);
    hash = hash_in_frame(hash_in_frame(hash, a, b->axes[0], unit), a, b->axes[1], unit);
    return hash_in_frame(hash, a, s->up, unit) | 1;
}

static known_contact *find_slot(known_contact *slots, size_t capacity, uint64_t key) {
    size_t i = (size_t)((key ^ key >> 32) >> 1) & (capacity - 1);
    while (slots[i].key && slots[i].key != key)
        i = (i + 1) & (capacity - 1);
    return &slots[i];
}

static bool make_room(survey *s) {
    if (2 * s->known_count < s->known_capacity)
        return true;
    size_t capacity = s->known_capacity ? 2 * s->known_capacity : 1024;
    known_contact *slots = list_new(capacity, sizeof *slots);
    if (!survey_has_memory(s, slots != NULL))
        return false;
    for (size_t i = 0; i < s->known_capacity; i++)
        if (s->known[i].key)
            *find_slot(slots, capacity, s->known[i].key) = s->known[i];
    free(s->known);
    s->known = slots;
    s->known_capacity = capacity;
    return true;
}

/* `number` tells the questions, and what else an answer depends on, apart. */
typedef contact question(survey *s, const piece *small, const piece *large);

static contact remembered(survey *s, question *ask, uint64_t number, const piece *a, const piece *b) {
    if (!make_room(s))
        return (contact){0};
    uint64_t key = key_of(s, a, b, number);
    known_contact *slot = find_slot(s->known, s->known_capacity, key);
    if (!slot->key) {
        *slot = (known_contact){key, ask(s, a, b)};
        s->known_count++;
    }
    return slot->found;
}

typedef struct one_piece {
    const survey *s;
    uint32_t place;
} one_piece;

static bool is_of_piece(void *user, detent_object object, uint64_t node) {
    const one_piece *wanted = user;
    (void)object;
    return survey_place(wanted->s, node) == wanted->place;
}

/* Mesh by mesh, since an object would bring along whatever is attached to it. */
static bool meshes_overlap(survey *s, const piece *a, const piece *b, detent_vec3 shift, double tolerance) {
    const detent_scene *scene = document_scene(s->doc);
    one_piece other = {s, survey_place(s, b->node)};
    detent_filter filter = DETENT_DESC(detent_filter, .accept = is_of_piece, .user = &other);
    size_t count = 0;
    for (uint32_t i = a->first_part; i && count == 0; i = s->parts.items[i - 1].next) {
        detent_object_info part = DETENT_INIT(detent_object_info);
        survey_note(s, detent_object_get(scene, document_object(s->doc, s->parts.items[i - 1].node), &part));
        part.world.m[12] += shift.x;
        part.world.m[13] += shift.y;
        part.world.m[14] += shift.z;
        detent_overlap_desc desc =
            DETENT_DESC(detent_overlap_desc, .mesh = part.proxy.id ? part.proxy : part.mesh,
                        .world = &part.world, .tolerance = tolerance, .filter = &filter);
        survey_note(s, detent_overlaps(scene, s->scratch, &desc, NULL, 0, &count));
    }
    return count > 0;
}

static double thickness(const piece *p) {
    return 2 * fmin(p->half[0], fmin(p->half[1], p->half[2]));
}

static contact ask_touch(survey *s, const piece *a, const piece *b) {
    const contact touch = {CONTACT_TOUCH, 0};
    double upright = TOUCH_UPRIGHT * a->size, sideways = TOUCH_SIDEWAYS * a->size;
    /* A rug or a poster would be nudged right through a flat floor or wall, so its box must do. */
    if (thickness(a) < sideways && boxes_separation(a, b) <= upright)
        return touch;
    if (meshes_overlap(s, a, b, vec_scale(s->up, -upright), 0) ||
        meshes_overlap(s, a, b, vec_scale(s->up, upright), 0))
        return touch;
    /* What is mounted on a wall's box may stand off the wall itself, by as much as its stones stick out. */
    if (boxes_separation(a, b) <= upright && b->size > 2 * a->size)
        sideways = MOUNTED * a->size;
    for (unsigned i = 0; i < 4; i++) {
        detent_vec3 shift = vec_scale(a->axes[(a->up + 1 + i / 2) % 3], i % 2 ? sideways : -sideways);
        if (meshes_overlap(s, a, b, shift, 0))
            return touch;
    }
    return (contact){0};
}

bool contact_touches(survey *s, const piece *a, const piece *b) {
    const piece *small = a->size <= b->size ? a : b, *large = small == a ? b : a;
    return boxes_separation(a, b) <= TOUCH_SIDEWAYS * small->size &&
           remembered(s, ask_touch, 2, small, large).kind == CONTACT_TOUCH;
}

bool contact_joint(const document *doc, detent_scratch *scratch, detent_vec3 up, document_node node,
                   document_node other, double reach, detent_fit_result *joint) {
    detent_object only = document_object(doc, other);
    detent_filter filter = DETENT_DESC(detent_filter, .only = &only, .only_count = 1);
    detent_fit_desc desc = DETENT_DESC(detent_fit_desc, .object = document_object(doc, node), .reach = reach,
                                       .angle = SMALL_ANGLE, .up = up, .filter = &filter);
    *joint = DETENT_INIT(detent_fit_result);
    return detent_fit_nearest(document_scene(doc), scratch, &desc, joint) == DETENT_OK &&
           (joint->kind == DETENT_FIT_JOINT || joint->kind == DETENT_FIT_SOCKET);
}

/* How far the joint would move the piece's farthest corner, which also tells of a slight turn. */
static double distance_from(const survey *s, const piece *p, const detent_fit_result *joint) {
    detent_mat4 back;
    double farthest = 0;
    if (detent_mat4_invert(document_world(s->doc, p->node), &back) != DETENT_OK)
        return joint->distance;
    detent_mat4 motion = detent_mat4_multiply(joint->world, back);
    for (int i = 0; i < 8; i++) {
        detent_vec3 corner = p->center;
        for (int k = 0; k < 3; k++)
            corner = vec_add(corner, vec_scale(p->axes[k], i >> k & 1 ? p->half[k] : -p->half[k]));
        farthest = fmax(farthest, vec_length(vec_sub(detent_mat4_point(motion, corner), corner)));
    }
    return farthest;
}

/* Whether two pieces that are near a joint, and not in each other, miss it. If they are merely slid against
 * each other, that is only a flaw in a row of one asset: crates may be stacked askew. */
static bool misses_joint(survey *s, const piece *a, const piece *b, const detent_fit_result *joint) {
    detent_mat4 world = document_world(s->doc, a->node);
    detent_vec3 way = vec_make(joint->world.m[12] - world.m[12], joint->world.m[13] - world.m[13],
                               joint->world.m[14] - world.m[14]);
    detent_vec3 toward = vec_normalize(vec_sub(b->center, a->center));
    bool stacked = fabs(vec_dot(toward, a->axes[a->up])) > 0.9;
    /* Side by side, a step in height opens no gap: one may stand on a floor that the other is sunk into. */
    if (!stacked)
        way = vec_sub(way, vec_scale(a->axes[a->up], vec_dot(way, a->axes[a->up])));
    return vec_dot(way, toward) > CHECK_EXACT * a->size || (a->asset == b->asset && !stacked);
}

/* How deep an overlap of two pieces that were not meant to join may be. */
static double allowance(const piece *a, const piece *b) {
    const double mostly = 0.45;
    if (boxes_share(a, b) < mostly)
        return DEEP * a->size;
    return fmin(DEEP * a->size, 0.4 * fmin(thickness(a), thickness(b)));
}

static bool are_scattered(const survey *s, const piece *a, const piece *b) {
    return document_kind_of(s->doc, a->node) == DOCUMENT_INSTANCE &&
           document_parent(s->doc, a->node) == document_parent(s->doc, b->node);
}

static contact ask_contact(survey *s, const piece *a, const piece *b) {
    const detent_vec3 still = {0, 0, 0};
    double exact = CHECK_EXACT * a->size, depth = -boxes_separation(a, b), distance = 0;
    detent_fit_result joint;
    bool joins =
        boxes_are_alike(a, b) && contact_joint(s->doc, s->scratch, s->up, a->node, b->node,
                                               (depth > exact ? 0.5 : CHECK_SMALL_GAP) * a->size, &joint);
    if (joins)
        distance = distance_from(s, a, &joint);
    if (joins && distance <= exact)
        return (contact){CONTACT_JOINED, 0};
    /* Walls that cross at a corner are at least half their thickness from any joint. */
    if (depth > exact && boxes_cross(a, b) && !(joins && distance < 0.4 * fmin(thickness(a), thickness(b))))
        return (contact){0};
    /* The instances of one object are scattered, like trees, unless they join like tiles. */
    if (!joins && are_scattered(s, a, b))
        return (contact){0};
    double tolerance = joins ? exact : allowance(a, b);
    if (depth >= tolerance && meshes_overlap(s, a, b, still, tolerance))
        return (contact){CONTACT_OVERLAP, distance};
    if (joins && distance <= CHECK_SMALL_GAP * a->size && misses_joint(s, a, b, &joint))
        return (contact){CONTACT_GAP, distance};
    return (contact){0};
}

contact contact_between(survey *s, const piece *a, const piece *b) {
    const piece *small = a->size <= b->size ? a : b, *large = small == a ? b : a;
    double separation = boxes_separation(a, b);
    if (separation > CHECK_SMALL_GAP * small->size || a->is_land || b->is_land)
        return (contact){0};
    /* A file may build one thing from nested meshes, and these may well pass through each other. */
    if (document_parent(s->doc, a->node) == b->node || document_parent(s->doc, b->node) == a->node)
        return (contact){CONTACT_TOUCH, 0};
    if (!boxes_are_alike(a, b) && -separation < allowance(small, large))
        return (contact){0};
    return remembered(s, ask_contact, are_scattered(s, small, large), small, large);
}
