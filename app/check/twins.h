/* Pieces that lie exactly in the place of another of the same shape, and so cannot be seen. A piece is an
 * added model, or else one node. */
#ifndef CHECK_TWINS_H
#define CHECK_TWINS_H

#include "base/list.h"
#include "document/document.h"

typedef struct twin {
    document_node piece, original;
} twin;

typedef LIST(twin) twin_list;

/* Lists the visible pieces below `roots` (0 stands for the whole scene) that repeat another. Of several in
 * one place, all are listed but one: one outside the roots if there is one, else the oldest. A piece that is
 * turned, but fills the same space, is a twin too. It stops once it has found `most`. False if memory runs
 * out. */
bool twins_find(const document *doc, const document_node *roots, size_t count, size_t most, twin_list *twins);

#endif
