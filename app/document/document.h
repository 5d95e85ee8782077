/* A glTF scene open for editing: its nodes, mirrored into a detent_scene that always follows them.
 *
 * This header opens, saves and reads. edit.h changes, draw.h gives what a renderer needs.
 * A document is used from one thread at a time. */
#ifndef DOCUMENT_DOCUMENT_H
#define DOCUMENT_DOCUMENT_H

#include "base/progress.h"

#include <detent/detent.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct document document;

/* A node, counted from 1. It keeps its id when it is deleted, saved or brought back by a redo. Undoing or
 * rolling back the change that added it frees the id for the next new node. 0 is no node and, as a parent,
 * the top level. A node's id is the host id of its detent_object. */
typedef uint32_t document_node;

/* What to keep in place of an id wherever an undo may intervene. It is the same after a redo, but differs for
 * the next node with that id, and between documents. 0 is no node. */
typedef uint64_t document_identity;

/* A mesh, counted from 1; 0 is none. Nodes share meshes. */
typedef uint32_t document_mesh;

typedef enum document_kind {
    DOCUMENT_EMPTY, /* No geometry: a group, camera, light or joint. */
    DOCUMENT_MESH,
    DOCUMENT_TERRAIN,
    DOCUMENT_VOXELS,
    DOCUMENT_INSTANCED, /* Shows nothing itself; its DOCUMENT_INSTANCE children show its mesh. */
    DOCUMENT_INSTANCE,  /* Can be moved, duplicated and deleted, and has no other property. */
    DOCUMENT_GRID,
    DOCUMENT_WIDGET
} document_kind;

/* How an asset turns when it lands on a face. */
typedef enum document_alignment {
    DOCUMENT_ALIGN_DEFAULT, /* As the settings say. */
    DOCUMENT_ALIGN_STAND,
    DOCUMENT_ALIGN_UPRIGHT,
    DOCUMENT_ALIGN_WALL
} document_alignment;

/* From where a node's faces are there for snapping and for clicks. */
typedef enum document_sides {
    DOCUMENT_BOTH_SIDES,
    DOCUMENT_FRONT_SIDE,
    DOCUMENT_BACK_SIDE
} document_sides;

/* A 2D widget in canvas pixels and degrees. On a stretched axis, offset and size are ratios of the
 * parent's size. */
typedef struct document_widget {
    detent_vec2 offset, size;
    double rotation;
    bool stretch_x, stretch_y;
} document_widget;

/* The pattern in a grid's plane, as in a detent_grid_desc. Zeroed, it is square. */
typedef struct document_grid_pattern {
    detent_grid_kind kind;
    uint32_t sectors;
} document_grid_pattern;

/* A named point with an orientation, in its node's space. */
typedef struct document_socket {
    const char *name;
    detent_vec3 position;
    detent_quat rotation;
} document_socket;

/* ---- Files ---- */

/* An empty document; NULL if memory runs out. */
document *document_create(void);

/* Opens .gltf or .glb, or imports .obj, .fbx, .stl, .ply or .dae. `progress` may be NULL. */
document *document_open(const char *path, const document_progress *progress, document_error *error);

/* Opens glTF or GLB bytes, which are copied, as if they were the file at `path`. */
document *document_open_bytes(const void *bytes, size_t size, const char *path, document_error *error);

void document_destroy(document *doc);

/* Whether the name has an extension that document_open takes, or that document_save writes. */
bool document_can_open(const char *path);
bool document_can_save(const char *path);

/* Writes .gltf or .glb, by the extension. The old file stays whole unless this succeeds. */
bool document_save(document *doc, const char *path);

/* The same, but the document keeps its path and stays modified: for recovery files. */
bool document_save_copy(document *doc, const char *path);

/* The file last opened or saved; NULL for a new or imported document, which needs Save As. */
const char *document_path(const document *doc);

/* Gives a recovered document the path (or NULL) that it came from, and marks it modified. */
bool document_set_recovered(document *doc, const char *path);

/* Whether there is anything to lose, not counting the open change, which may be a preview. False again
 * after undoing back to the saved state. */
bool document_modified(const document *doc);

/* Makes the present state count as saved: for a generated scene. */
void document_mark_unmodified(document *doc);

/* Why the last call on this document failed. */
const char *document_last_error(const document *doc);

/* What was amiss, but not fatal, in the files and edits so far: a missing texture, say. The text is valid
 * until the next edit. */
size_t document_warning_count(const document *doc);
const char *document_warning(const document *doc, size_t index);

/* ---- The snap scene ---- */

/* Owned by the document: query it and make contexts on it, but change it only through edit.h. */
detent_scene *document_scene(const document *doc);

/* A deleted node's object is hidden. A node that a redo adds again has a new one. */
detent_object document_object(const document *doc, document_node node);
document_node document_node_of(const document *doc, detent_object object);

/* Differs after every edit, undo and redo, and between documents: redraw when it does. */
uint64_t document_revision(const document *doc);

/* ---- Nodes. A node that does not exist reads as zeros, NULL or the identity. ---- */

bool document_exists(const document *doc, document_node node);

document_identity document_identity_of(const document *doc, document_node node);

/* The node with that identity, while it exists. */
document_node document_identified(const document *doc, document_identity identity);

/* The first node of that name, in the order of the file and then of adding. */
document_node document_find(const document *doc, const char *name);

/* For a pass over a long list, at each place: starts loading into the cache a node that it will soon reach.
 */
void document_look_ahead(const document *doc, const document_node *nodes, size_t at, size_t count);

/* The same for a pass that needs no transforms. */
void document_glance_ahead(const document *doc, const document_node *nodes, size_t at, size_t count);

/* The places in a list, to be freed, in the order in which a pass over its nodes is quickest. NULL to take it
 * as it is: if little would be gained, if a node is in it twice, or if there are skins, with which the order
 * of edits matters. */
uint32_t *document_order(const document *doc, const document_node *nodes, size_t count);

/* The nodes in that order: `nodes` itself, or a list of the document's that is valid until the next call. */
const document_node *document_sorted(document *doc, const document_node *nodes, size_t count);

document_node document_parent(const document *doc, document_node node);
document_node document_first_child(const document *doc, document_node parent);
document_node document_next_sibling(const document *doc, document_node node);

/* The node after `node` in a depth-first walk below `root`, parents first; 0 at the end:
 *     for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0)) */
document_node document_next(const document *doc, document_node node, document_node root);

/* Visits once each node of some subtrees, which may lie within each other, with the index of the nearest root
 * at or above it. False if memory runs out. */
bool document_each_within(const document *doc, const document_node *roots, size_t count,
                          void (*visit)(void *user, document_node node, size_t root), void *user);

/* Leaves out of a list the nodes that lie below others in it. It costs as much as their subtrees are large.
 */
bool document_keep_topmost(document *doc, document_node *nodes, size_t *count);

/* Whether `node` is `ancestor` or lies below it. */
bool document_is_within(const document *doc, document_node node, document_node ancestor);

/* What a click on `node` should select: the top of the added model that it is part of, or itself. */
document_node document_owner(const document *doc, document_node node);

/* Whether the node only carries its parent's mesh, which is too far from that one's origin for floats. */
bool document_is_carrier(const document *doc, document_node node);

/* An instanced node's instance by its place among those that exist; 0 past the end. */
document_node document_instance(const document *doc, document_node node, size_t index);

document_kind document_kind_of(const document *doc, document_node node);

/* UTF-8, "" if it has none. Valid until the next edit. */
const char *document_name(const document *doc, document_node node);

/* In the parent's space. */
detent_transform document_transform(const document *doc, document_node node);
detent_mat4 document_world(const document *doc, document_node node);

/* The node's own flags. All also affect its subtree. */
bool document_hidden(const document *doc, document_node node);
bool document_snap_target(const document *doc, document_node node);
bool document_locked(const document *doc, document_node node);

/* Whether the node or an ancestor is locked. */
bool document_within_lock(const document *doc, document_node node);

/* Whether it exists, and neither it nor an ancestor is hidden or veiled. */
bool document_shown(const document *doc, document_node node);

/* The mesh that the node shows, as its skin and morph weights shape it; 0 for a DOCUMENT_INSTANCED node. */
document_mesh document_mesh_of(const document *doc, document_node node);

/* The world bounds of what is visible in a subtree (0: the whole scene). False if nothing is.
 * With `targets_only`, what is no snap target, such as a skybox, is left out. */
bool document_bounds(const document *doc, document_node root, bool targets_only, detent_vec3 *min,
                     detent_vec3 *max);

/* A grid's spacing along its own axes; its pose is the node's. */
detent_vec3 document_grid_spacing(const document *doc, document_node node);
document_grid_pattern document_grid_pattern_of(const document *doc, document_node node);
document_node document_active_grid(const document *doc);

document_widget document_widget_of(const document *doc, document_node node);
document_alignment document_alignment_of(const document *doc, document_node node);
document_sides document_sides_of(const document *doc, document_node node);
document_mesh document_proxy(const document *doc, document_node node);
size_t document_socket_count(const document *doc, document_node node);
document_socket document_socket_at(const document *doc, document_node node, size_t index);

/* Totals over the scene, a mesh counting once for each node that shows it. Vertices and edges are
 * the welded ones that snapping sees. */
typedef struct document_totals {
    uint64_t objects, vertices, edges, triangles;
} document_totals;

bool document_count(document *doc, document_totals *totals);

#ifdef __cplusplus
}
#endif
#endif
