/* What the files that check a level share. */
#ifndef CHECK_SURVEY_H
#define CHECK_SURVEY_H

#include "base/points.h"
#include "check/check.h"

/* A mesh that a piece shows. */
typedef struct piece_part {
    document_node node;
    uint32_t next; /* The piece's next part, plus 1. */
} piece_part;

/* An added model, or one node with a mesh, and the box around it along its own axes. */
typedef struct piece {
    document_node node;
    uint32_t first_part; /* Plus 1. */
    uint64_t asset;      /* A hash of its meshes and of where they lie in its own frame. */
    bool is_land;        /* Terrain or voxels, in which other things may be sunk. */
    detent_vec3 origin, axes[3];
    unsigned up; /* Which of the axes is nearest to up. */
    detent_vec3 center;
    double half[3];
    double size; /* The box's longest side. */
} piece;

typedef enum contact_kind {
    CONTACT_NONE, /* Nothing is wrong, and nothing is known yet of whether they touch. */
    CONTACT_TOUCH,
    CONTACT_JOINED, /* Seated in a joint. */
    CONTACT_GAP,
    CONTACT_OVERLAP
} contact_kind;

typedef struct contact {
    contact_kind kind;
    double distance; /* From the joint that was meant; 0 if none was. */
} contact;

typedef struct survey {
    const document *doc;
    detent_scratch *scratch;
    detent_vec3 up;
    LIST(piece) pieces;
    LIST(piece_part) parts;
    LIST(uint32_t) places; /* By node: the index plus 1 of the piece that it is or is a part of. */

    /* What is known of each arrangement of two assets: a level repeats a few of them many times. */
    struct known_contact *known;
    size_t known_count, known_capacity;

    detent_result result; /* The first failure. */
} survey;

/* As parts of a piece's size: the error that counts as none, and the widest gap that counts as small. */
#define CHECK_EXACT 1e-3
#define CHECK_SMALL_GAP 0.08

/* A cluster of more pieces is a part of the level, wherever it is. */
#define CHECK_MOST_FLOATING 16

static inline void survey_note(survey *s, detent_result result) {
    if (s->result == DETENT_OK)
        s->result = result;
}

/* Passes on whether memory sufficed. */
static inline bool survey_has_memory(survey *s, bool done) {
    survey_note(s, done ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
    return done;
}

/* Half the length of a piece's box along a unit vector. */
static inline double piece_radius(const piece *p, detent_vec3 direction) {
    return p->half[0] * fabs(vec_dot(p->axes[0], direction)) +
           p->half[1] * fabs(vec_dot(p->axes[1], direction)) +
           p->half[2] * fabs(vec_dot(p->axes[2], direction));
}

static inline double piece_bottom(const piece *p, detent_vec3 up) {
    return vec_dot(p->center, up) - piece_radius(p, up);
}

/* ---- survey.c ---- */

/* Finds the pieces, leaving out those that the report already lists. */
void survey_gather(survey *s, const level_report *report);
void survey_free(survey *s);

/* The index plus 1 of the piece that an object's host id belongs to, or 0. */
uint32_t survey_place(const survey *s, uint64_t node);

/* Visits each pair of pieces whose boxes are no further apart than a small gap. */
void survey_each_pair(survey *s, void (*visit)(void *user, uint32_t a, uint32_t b), void *user);

/* ---- boxes.c: what the boxes of two pieces tell ---- */

/* How far apart they are at least; negative by how deep they overlap. */
double boxes_separation(const piece *a, const piece *b);

/* The part of the smaller box that lies in the other. */
double boxes_share(const piece *a, const piece *b);

/* Whether they are of a kind that is laid side by side or stacked, as tiles or walls are. */
bool boxes_are_alike(const piece *a, const piece *b);

/* Whether they are equally high and lie across each other, as two walls at a corner or a wall and a pillar.
 */
bool boxes_cross(const piece *a, const piece *b);

/* ---- contact.c ---- */

contact contact_between(survey *s, const piece *a, const piece *b);
bool contact_touches(survey *s, const piece *a, const piece *b);

/* The nearest joint of one node with another alone, within `reach`. False if there is none. */
bool contact_joint(const document *doc, detent_scratch *scratch, detent_vec3 up, document_node node,
                   document_node other, double reach, detent_fit_result *joint);

#endif
