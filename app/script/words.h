/* How scripts spell what is no number, for playing and for recording. */
#ifndef SCRIPT_WORDS_H
#define SCRIPT_WORDS_H

#include "session/session.h"

#include <jansson.h>

/* Names by value; NULL where a value has none. */
typedef struct word_list {
    const char *const *names;
    size_t count;
} word_list;

extern const word_list words_operation, words_constraint, words_space, words_grip, words_depth,
    words_alignment, words_sides, words_axis, words_side;

/* By the number of a detent_modifier's bit. */
extern const word_list words_modifier;

/* By stretch_x + 2 * stretch_y. */
extern const word_list words_stretch;

/* NULL if the value has no name. */
const char *word_of(const word_list *words, size_t value);

/* The grip of a box, such as "x+" or "x-y+z+". False, leaving `sides`, for any other text and for NULL. */
bool words_read_sides(const char *text, detent_vec3 *sides);

/* A drag's grip, of a box or a widget, as a new string; NULL if it has none. */
json_t *words_of_grip(session_drag drag);

/* New objects with the keys that scripts have for these; NULL if a number is not finite. */
json_t *words_of_transform(const detent_transform *transform);
json_t *words_of_widget(const document_widget *widget);

/* The nodes of a document, counted from 0 in a depth-first walk: a script's name for one that has no name of
 * its own. A zeroed value is ready for use, and follows the document. */
typedef struct node_order {
    uint64_t revision;
    document_node *nodes;
    size_t count;
    uint32_t *places; /* By node: its place plus 1. */
    size_t place_count;
} node_order;

/* 0 past the end. */
document_node node_order_at(node_order *order, const document *doc, size_t place);

/* The node's name if that finds it, else its place; null for no node. */
json_t *node_order_reference(node_order *order, const document *doc, document_node node);

void node_order_free(node_order *order);

#endif
