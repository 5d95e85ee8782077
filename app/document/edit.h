/* Every way to change a document, and to take changes back.
 *
 * An edit shows in the snap scene at once. One that fails returns false or 0, changes no node and
 * leaves its cause in document_last_error. Edits gather in the open change until that is taken or
 * rolled back, so a drag may set transforms on every update and still be one entry of a history. */
#ifndef DOCUMENT_EDIT_H
#define DOCUMENT_EDIT_H

#include "document/document.h"
#include "modeling/cells.h"
#include "modeling/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Changes ---- */

typedef struct document_change document_change;

/* Closes the open change and hands it over; NULL if every node is as it was. */
document_change *document_take_change(document *doc);

/* Closes the open change for good: it stays, whatever is undone or redone around it. It may only have added
 * grids at the top level and chosen the active one, which other changes do not depend on. It must have begun
 * with document_skip_undone_ids. */
void document_absorb_change(document *doc);

/* Keeps the open change from using the ids that a redo would bring back. */
bool document_skip_undone_ids(document *doc);

/* Takes back the open change, bit for bit. */
void document_rollback(document *doc);

/* Undoes a change, or redoes one that was undone, after rolling back the open one. Undo from the
 * newest down and redo in the opposite order; out of turn it returns false and does nothing. */
bool document_toggle_change(document *doc, document_change *change);

/* May be called before or after the document is destroyed. */
void document_change_destroy(document_change *change);

/* ---- Meshes. Making one is no edit: a mesh that no node uses is not saved. ---- */

/* `look` may be NULL. The same shape and look give the same mesh again. */
document_mesh document_make_shape(document *doc, document_shape shape, const document_look *look);
document_mesh document_make_mesh(document *doc, const document_geometry *geometry);
document_mesh document_make_terrain(document *doc, const document_terrain *terrain);
document_mesh document_make_voxels(document *doc, const document_voxels *voxels);

/* ---- Adding. A new node has the identity transform and comes last among its siblings. ---- */

/* `name` may be NULL, and `mesh` 0. */
document_node document_add(document *doc, document_node parent, const char *name, document_mesh mesh);

/* Shows `mesh`, whose positions are measured from `origin`, as that of `parent`, which keeps its own space.
 */
document_node document_add_carrier(document *doc, document_node parent, document_mesh mesh,
                                   detent_vec3 origin);

/* One node that shows `mesh` at each of `count` (at least 1) transforms in its own space. */
document_node document_add_instances(document *doc, document_node parent, const char *name,
                                     document_mesh mesh, const detent_transform *transforms, size_t count);

/* A node with every node of the model file below it; a NULL name is the file's stem. Meshes,
 * materials and textures come along and are stored once, however often they are added. The file is
 * read again only if it has changed. `progress` may be NULL. */
document_node document_add_model(document *doc, document_node parent, const char *name, const char *path,
                                 const document_progress *progress);

document_node document_add_grid(document *doc, document_node parent, const char *name, detent_vec3 spacing);

/* `parent` is another widget, or 0 for the canvas. */
document_node document_add_widget(document *doc, document_node parent, const char *name,
                                  const document_widget *widget);

/* Copies a subtree under the same parent, with the same name, sharing its meshes. The copy has animations of
 * its own, and a skinned mesh gets its own joints. */
document_node document_duplicate(document *doc, document_node node);

/* The same for subtrees that belong together, such as a mesh and its skeleton. Each node is replaced by its
 * copy. */
bool document_duplicate_all(document *doc, document_node *nodes, size_t count);

/* ---- Changing ---- */

/* These delete subtrees. Refused if a skinned mesh outside them needs one of their nodes as a joint. */
bool document_delete(document *doc, document_node node);
bool document_delete_all(document *doc, const document_node *nodes, size_t count);

/* The node stays where it is in the world. If that needs a shear, it comes as near as it can, with a warning.
 */
bool document_reparent(document *doc, document_node node, document_node parent);

/* The node keeps its transform, and so moves with its new parent. */
bool document_attach(document *doc, document_node node, document_node parent);

/* In the parent's space, stored exactly as given. A skinned mesh and its joints take each other along. */
bool document_set_transform(document *doc, document_node node, const detent_transform *transform);

/* The same for nodes that move at once. If it fails, some may have moved. */
bool document_set_transforms(document *doc, const document_node *nodes, const detent_transform *transforms,
                             size_t count);

/* The objects that moving these nodes would take along, besides their subtrees. Valid until the next call. */
bool document_followers(document *doc, const document_node *nodes, size_t count,
                        const detent_object **objects, size_t *object_count);

/* Whether these subtrees hold a skinned mesh or a joint. */
bool document_any_rigged(document *doc, const document_node *roots, size_t count, bool *rigged);

bool document_set_name(document *doc, document_node node, const char *name);
bool document_set_hidden(document *doc, document_node node, bool hidden);
bool document_set_snap_target(document *doc, document_node node, bool target);
bool document_set_locked(document *doc, document_node node, bool locked);
bool document_set_grid_spacing(document *doc, document_node node, detent_vec3 spacing);
bool document_set_grid_pattern(document *doc, document_node node, document_grid_pattern pattern);

/* 0 makes none active. */
bool document_set_active_grid(document *doc, document_node node);

bool document_set_widget(document *doc, document_node node, const document_widget *widget);
bool document_set_alignment(document *doc, document_node node, document_alignment alignment);

/* Sets the node and all that is below it now, so that it holds for a whole model. */
bool document_set_sides(document *doc, document_node node, document_sides sides);

/* Snapping sees `mesh` (0: the real one again), in the node's space, in place of the node's own. */
bool document_set_proxy(document *doc, document_node node, document_mesh mesh);

/* Replaces the node's sockets. */
bool document_set_sockets(document *doc, document_node node, const document_socket *sockets, size_t count);

/* ---- Extruding ---- */

/* A polygon, or a whole flat region of triangles, as it was in the world when it was picked. */
typedef struct document_face {
    document_node node;
    detent_vec3 center;
    detent_vec3 normal;         /* Unit length, out of the face's front. */
    const detent_vec3 *outline; /* Two points for each edge of its border. */
    size_t edge_count;
} document_face;

/* The face of a DOCUMENT_MESH node that holds `primitive`, the triangle or polygon number that the
 * library's rays and picks report for the node's object. */
document_face *document_face_create(document *doc, document_node node, uint32_t primitive);

/* Makes it another face of its node. The document must be unchanged. After a failure, destroy the face. */
bool document_face_choose(document *doc, document_face *face, uint32_t primitive);

/* Gives the node a mesh of its own in which the face is moved by `offset`, in the world, and joined
 * to its old border by new sides. Call it on each update of a drag: a call replaces the one before,
 * and a zero offset brings the old mesh back. */
bool document_extrude(document *doc, document_face *face, detent_vec3 offset);

void document_face_destroy(document_face *face);

#ifdef __cplusplus
}
#endif
#endif
