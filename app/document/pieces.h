/* The units that a level is built from: added models, groups, their copies, and excerpts that travel between
 * documents. Failures are as in edit.h. */
#ifndef DOCUMENT_PIECES_H
#define DOCUMENT_PIECES_H

#include "document/edit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A node that a click selects in place of what is below it. */
document_node document_add_group(document *doc, document_node parent, const char *name);
bool document_is_group(const document *doc, document_node node);

/* Whether the node is the top of an added model. */
bool document_is_model(const document *doc, document_node node);

/* Whether the node was put below a model afterwards, and so is no part of it. */
bool document_is_attached(const document *doc, document_node node);

/* Whether the node is there only to hold others: a group, a model made of pieces, or an empty node that is no
 * camera or light. */
bool document_is_container(const document *doc, document_node node);

/* Like document_next below a model, but without what was attached to it afterwards. Other nodes have no
 * parts. */
document_node document_next_part(const document *doc, document_node node, document_node top);

/* Whether two meshes have the same vertices and faces, whatever their materials. */
bool document_same_shape(const document *doc, document_mesh a, document_mesh b);

/* Whether two nodes show the same asset: one mesh, or models whose parts do so one by one. */
bool document_same_asset(const document *doc, document_node a, document_node b);

/* ---- Excerpts: some subtrees as a model of their own, with the meshes, materials and images they use ----
 */

typedef struct document_excerpt {
    const document_node *roots; /* None lies below another. */
    size_t count;
    detent_mat4 from_world; /* From the document's world to the excerpt's. */
} document_excerpt;

/* Writes .gltf or .glb, by the extension. */
bool document_save_excerpt(document *doc, const document_excerpt *excerpt, const char *path);

/* A data URI of a GLB file, for the clipboard. Free it with free(). */
char *document_excerpt_text(document *doc, const document_excerpt *excerpt);

/* Whether the text begins as such a URI does. */
bool document_is_excerpt_text(const char *text);

/* Adds the nodes of such a text at the top level. Returns the first; the others are its later siblings. */
document_node document_add_excerpt(document *doc, const char *text);

#ifdef __cplusplus
}
#endif
#endif
