/* The inside of a document, for the files of this folder. */
#ifndef DOCUMENT_MODEL_H
#define DOCUMENT_MODEL_H

#include "document/edit.h"
#include "gltf/pose.h"

#define INSTANCING "EXT_mesh_gpu_instancing"
#define NO_ROW UINT32_MAX

/* All that an edit can change of a node, but for its place in the tree. */
typedef struct node_state {
    /* Its glTF item, shared and never changed; its children and transform there are those it was read with.
     * NULL for an instance. For the top level, the id of the active grid. */
    json_t *item;
    detent_transform transform;
    bool alive;
} node_state;

/* A deleted node keeps its place among its siblings, so undo has nothing to search for. */
typedef struct node_record {
    node_state state;
    document_node parent, first, last, previous, next;
    detent_object object;
    uint64_t noted_in; /* The change that already holds its earlier state. */
    uint32_t row;      /* Of an instance, in the accessors that it was read from; or NO_ROW. */
    bool offstage;     /* In the file, but not in the scene that is shown. It is only saved. */

    /* Read from the item whenever that changes. */
    document_mesh mesh;
    bool hidden, no_target, has_matrix, has_sockets;

    bool veiled; /* Hidden while others are isolated. */
} node_record;

typedef struct mesh_record {
    detent_mesh handle; /* None until a node needs it. */
    uint64_t serial;
    detent_box bounds;
    document_kind kind;
} mesh_record;

/* One reversible step. Making it swaps what it holds with what the node has. */
typedef struct change_step {
    document_node node;
    bool is_move;
    document_node parent, previous; /* If it is a move in the tree. */
    node_state state;               /* If not. */
} change_step;

struct document_change {
    LIST(change_step) steps;
    uint64_t from, to; /* The versions that toggling it leads between. */
};

/* A point within the open change that an edit can go back to. */
typedef struct checkpoint {
    size_t steps, nodes, skins, animations;
} checkpoint;

/* A model file whose meshes and materials are already in the document. */
typedef struct merged_model {
    char *path;
    uint64_t stamp;
    json_t *root;
    gltf_map map;
} merged_model;

struct document {
    gltf_file *file; /* Node n has the index n - 1 in everything here that names nodes. */
    detent_scene *scene;
    LIST(node_record) nodes; /* By id; 0 is the top level. */
    LIST(mesh_record) meshes;
    LIST(merged_model) models;
    json_t *names;     /* For each name, the lowest id that has ever had it: where a search starts. */
    json_t *shapes;    /* The mesh of each shape and material made so far. */
    uint64_t elements; /* In the meshes that are loaded. */

    document_change open;
    checkpoint opened;
    uint64_t serial, revision, version, saved_version;

    bool isolated;

    char *path;
    char *sidecar; /* The buffer file that the last save to `path` wrote. */
    document_error error;
};

/* A number that no other call in this process returns. */
uint64_t next_serial(void);

/* Takes `file`. */
document *document_around(gltf_file *file, const document_progress *progress, document_error *error);

/* Any format that can be opened. The error names the file. */
gltf_file *model_read(const char *path, const document_progress *progress, document_error *error);

/* Turns a result of the library into this document's error. */
bool library_ok(document *doc, detent_result result);

/* ---- node.c: the tree ---- */

/* NULL unless the node exists. */
const node_record *node_find(const document *doc, document_node node);

/* NULL for an instance too. */
json_t *node_item(const document *doc, document_node node);

bool node_is_instanced(const json_t *item);

/* The top of the outermost added model that a node is part of, or 0. */
document_node node_model(const document *doc, document_node node);

/* Like document_next, but deleted nodes count. */
document_node node_walk(const document *doc, document_node node, document_node root, bool descend);

/* Lets document_find see the node under its present name. */
bool node_note_name(document *doc, document_node node);

/* Puts a node after `previous`, or first if that is 0. */
void node_link(document *doc, document_node node, document_node parent, document_node previous);
void node_unlink(document *doc, document_node node);

/* ---- mirror.c: the snap scene ---- */

/* Brings a node's object in line with its item and its parent, adding the object if need be. */
bool mirror_node(document *doc, document_node node);
bool mirror_pose(document *doc, document_node node);

/* ---- mesh.c ---- */

/* Decodes a mesh into the snap scene, unless it is there. */
bool mesh_load(document *doc, document_mesh mesh);

/* Forgets the last mesh, which nothing may use. Its item stays. */
void mesh_unload_last(document *doc);

/* Refuses meshes that claim more than a document may hold. */
bool meshes_check_claims(const gltf_file *file, uint64_t held, document_error *error);

/* NULL unless it is loaded. */
const mesh_record *mesh_find(const document *doc, document_mesh mesh);

/* ---- change.c: the only ways that nodes change ---- */

checkpoint change_checkpoint(const document *doc);

/* Ends an edit of several steps. Unless `ok`, it goes back to `start`. Returns `ok`. */
bool change_finish(document *doc, const checkpoint *start, bool ok);

/* Forgets the open change, and keeps what it did. */
void change_forget(document *doc);

/* Appends `count` nodes that are not alive and in no tree, and returns the first. */
document_node change_append_nodes(document *doc, size_t count);

/* Brings an appended node to life as the last child of `parent`. Takes the reference to `item`. */
bool change_start_node(document *doc, document_node node, document_node parent, json_t *item,
                       const detent_transform *transform);

/* Both of those. */
document_node change_add_node(document *doc, document_node parent, json_t *item,
                              const detent_transform *transform);

/* Takes the reference in `state`. Within an edit of several steps, set `in_sequence`. */
bool change_state(document *doc, document_node node, node_state state, bool in_sequence);

/* Replaces a node's item, taking the reference. */
bool change_item(document *doc, document_node node, json_t *item);

bool change_parent(document *doc, document_node node, document_node parent);

/* ---- edit.c ---- */

/* These fail with a message. A parent may be 0, but no instance. */
bool edit_check_node(document *doc, document_node node);
bool edit_check_parent(document *doc, document_node parent);
bool edit_check_mesh(document *doc, document_mesh mesh);

/* Adds a node at its parent's origin, taking the reference to `item`. */
document_node edit_add_item(document *doc, document_node parent, json_t *item);

/* ---- graft.c, instances.c ---- */

/* The index of the scene that is shown, or NO_INDEX. */
size_t scene_shown(const json_t *root);

/* Adds the nodes of a file below `parent`. `map` is NULL for the document's own file. */
bool graft(document *doc, const json_t *root, gltf_map *map, document_node parent,
           const document_progress *progress);

/* Adds a node's instances from its accessors. */
bool instances_read(document *doc, document_node node);

/* Writes a node's present instances into a copy of its item, appending accessors for what has changed. */
bool instances_write(document *doc, document_node node, json_t *copy);

#endif
