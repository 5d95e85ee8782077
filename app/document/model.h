/* The inside of a document, for the files of this folder. */
#ifndef DOCUMENT_MODEL_H
#define DOCUMENT_MODEL_H

#include "document/edit.h"
#include "document/name_table.h"
#include "gltf/deform.h"
#include "gltf/pose.h"

#define INSTANCING "EXT_mesh_gpu_instancing"
#define NO_ROW UINT32_MAX
#define LOOK_AHEAD 8

/* All that an edit can change of a node, but for its place in the tree. */
typedef struct node_state {
    /* Its glTF item, shared and never changed; its children and transform there are those it was read with.
     * NULL for an instance. For the top level, the id of the active grid. */
    json_t *item;
    detent_transform transform;
    bool alive;
} node_state;

typedef LIST(document_node) document_nodes;

/* What a node has from its ancestors, kept so that no question about it costs a walk up the tree. */
typedef struct inheritance {
    uint32_t depth;
    document_node jump;  /* An ancestor, so chosen that any other is a logarithmic number of steps away. */
    document_node model; /* The top of the outermost added model that it is part of, or 0. */
    bool hidden, no_target, veiled, locked;
} inheritance;

/* What passes over many nodes read, in one line of the cache. A deleted node keeps its place among its
 * siblings, so undo has nothing to search for. */
typedef struct node_record {
    json_t *item;     /* With `alive` and the details' `transform`, its node_state. */
    const char *name; /* Within that item. */
    detent_object object;
    document_node parent, first, next;
    inheritance inherited;
    bool alive;
    bool offstage : 1; /* In the file, but not in the scene that is shown. It is only saved. */
    bool veiled : 1;   /* Hidden while others are isolated. */
    bool counted : 1;  /* Toward the limit on objects. */

    /* Read from the item whenever that changes. Items lie scattered in memory, so a pass over many nodes
     * should not have to look into them. */
    uint8_t bare_kind; /* The document_kind that it is if it shows no mesh. */
    uint8_t alignment; /* A document_alignment. */
    bool instanced : 1, carrier : 1, group : 1, model : 1, apart : 1;
    bool hidden : 1, no_target : 1, locked : 1, has_matrix : 1, has_sockets : 1;
    document_mesh mesh;
} node_record;

/* The rest of a node. */
typedef struct node_details {
    detent_transform transform;
    uint64_t noted_in; /* The change that already holds its earlier state. */
    uint64_t born_in;  /* The change that added it; 0 for a node of the file. */
    document_node last, previous;
    struct instance_list
        *instances; /* Made when one is asked for by its place, and dropped when they change. */
    uint32_t row;   /* Of an instance, in the accessors that it was read from; or NO_ROW. */

    uint32_t first_link; /* In the document's `links`, counted from 1. */
    document_mesh posed; /* What its skin and morph weights make of its mesh; 0 if they leave it alone. */
    document_node next_unsettled; /* In the list of those whose `posed` may be out of date. */
    bool unsettled;
    uint64_t moved_in; /* One more than the document's `settlings` when its subtree was last noted to have
                          moved. */

    /* Of use only within one edit: equal to the document's `stamp`, or not. */
    uint64_t edited_in, carried_in;
    document_node copy, joint_copy; /* In a duplication: if it is `edited_in` it, and if `carried_in`. */
} node_details;

typedef struct mesh_record {
    detent_mesh handle; /* None until a node needs it. */
    uint64_t serial;
    detent_box bounds;
    document_kind kind;

    /* A posed mesh has an item in the file for the sake of its number, but no node's item names it. */
    document_mesh source; /* 0 unless it is posed. */
    deformation shape;
    uint64_t shape_hash;
    size_t users;
    document_mesh next_spare; /* Of a source, its first posed mesh that has no users; of that, the next. */
} mesh_record;

typedef enum link_kind {
    LINK_JOINT,    /* The node is a joint of a skin, */
    LINK_SKELETON, /* its "skeleton", */
    LINK_SKINNED,  /* or shows a mesh with it. */
    LINK_CHANNEL   /* A channel of an animation moves the node. */
} link_kind;

/* From a node back to what names it. Links are only appended, and dropped from the end. */
typedef struct rig_link {
    link_kind kind;
    document_node node;
    uint32_t item, channel;
    uint32_t next, next_skinned; /* Of the same node, and of the same skin. */
} rig_link;

typedef struct skin_record {
    uint32_t first_skinned; /* A link. */
    uint64_t seen_in;       /* A stamp. */
    uint64_t unsettled_in;  /* The document's `settlings` when its meshes were last marked. */
    size_t copy;            /* Within a duplication. */
} skin_record;

typedef struct placed_node {
    document_node node;
    detent_transform transform;
} placed_node;

/* Where nodes were before a drag's first move of skinned meshes. Each move starts from there, so that no
 * rounding piles up. */
typedef struct move_start {
    uint64_t change, revision, selection_hash;
    LIST(placed_node) nodes;
} move_start;

/* One reversible step. Making it swaps what it holds with what the node has. */
typedef struct change_step {
    document_node node;
    bool is_move;
    document_node parent, previous; /* If it is a move in the tree. */
    node_state state;               /* If not. */
} change_step;

/* A point within the open change that an edit can go back to. */
typedef struct checkpoint {
    size_t steps, nodes, skins, animations, links;
} checkpoint;

typedef struct parking parking;

struct document_change {
    LIST(change_step) steps;
    uint64_t from, to;     /* The versions that toggling it leads between. */
    checkpoint start, end; /* It added what lies between them. */
    size_t known_meshes;   /* The document's, at the version that toggling it leads to. */
    parking *parked;       /* That, while it is undone. */
    bool undone;
};

/* A model file whose meshes and materials are already in the document. */
typedef struct merged_model {
    char *path;
    uint64_t stamp;
    json_t *root;
    gltf_map map;
} merged_model;

typedef struct warning_list {
    LIST(char) text;
    LIST(size_t) starts;
    size_t from_file; /* So many of the file's warnings are among these. Its others come after them. */
} warning_list;

struct document {
    gltf_file *file; /* Node n has the index n - 1 in everything here that names nodes. */
    detent_scene *scene;
    LIST(node_record) nodes;    /* By id; 0 is the top level. */
    LIST(node_details) details; /* Likewise. */
    size_t counted_nodes;
    size_t fixed_nodes; /* The first so many leave a placeholder in the file if they are deleted. */
    size_t parked_ids;  /* No redo brings back this id or a higher one. */
    size_t pinned_ids;  /* Lower ones are never parked. */
    LIST(mesh_record) meshes;
    size_t known_meshes;  /* Neither this version nor one that an undo leads to names a later mesh. */
    size_t undone_meshes; /* The most that an undone version knew. */
    LIST(merged_model) models;
    name_table *names;
    json_t *shapes;    /* The mesh of each shape and material made so far. */
    uint64_t elements; /* In the meshes that are loaded. */

    LIST(rig_link) links;
    LIST(skin_record) skins;
    size_t linked_animations;
    json_t *poses; /* The posed mesh for each shape_hash. */
    document_node first_unsettled;
    uint64_t settlings, stamp;
    bool holds_poses;
    document_nodes held_poses;
    move_start move_start;
    LIST(detent_object) followers; /* The last answer of document_followers. */
    document_node *sorted;         /* The last list that document_sorted made. */

    document_change open;
    checkpoint opened;
    uint64_t serial, revision, version, saved_version;

    bool isolated;
    uint64_t isolations; /* How often the veils have been set. */

    char *path;
    char *sidecar; /* The buffer file that the last save to `path` wrote. */
    document_error error;
    warning_list warnings;
};

/* A number that no other call in this process returns. */
uint64_t next_serial(void);

/* Takes `file`. */
document *document_around(gltf_file *file, const document_progress *progress, document_error *error);

/* Any format that can be opened. The error names the file. */
gltf_file *model_read(const char *path, const document_progress *progress, document_error *error);

/* Turns a result of the library into this document's error. */
bool library_ok(document *doc, detent_result result);

/* ---- warnings.c ---- */

/* Tells of an edit that was made, but not quite as asked. */
void document_warn(document *doc, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- node.c: the tree ---- */

/* NULL unless the node exists. */
const node_record *node_find(const document *doc, document_node node);

/* Starts loading a node into the cache. A pass does so for the one that is LOOK_AHEAD turns away. */
void node_prefetch(const document *doc, document_node node);

/* The same for the count of its item's references, once the node itself is on its way. */
void node_prefetch_item(const document *doc, document_node node);

/* Whether the node of that index is none of the file's: deleted, or an instance. */
bool node_is_gone(const document *doc, size_t index);

/* Gives a node a state, and returns the one that it had. Nothing else follows. */
node_state node_exchange_state(document *doc, document_node node, const node_state *state);

/* NULL for an instance too. */
json_t *node_item(const document *doc, document_node node);

bool node_is_instanced(const json_t *item);

/* The top of the outermost added model that a node is part of, or 0. */
document_node node_model(const document *doc, document_node node);

/* Brings what a node inherits, and all below it, in line with its item and its parent. */
void node_inherit(document *doc, document_node node);

/* Begins an edit of these subtrees: takes a new stamp, and lists their nodes, parents first, each marked as
 * `edited_in` it. */
bool nodes_mark(document *doc, const document_node *roots, size_t count, document_nodes *marked);
bool node_is_marked(const document *doc, document_node node);

/* Like document_next, but deleted nodes count. */
document_node node_walk(const document *doc, document_node node, document_node root, bool descend);

/* Drops the list of a node's instances. */
void node_forget_instances(const document *doc, document_node node);

/* Puts a node after `previous`, or first if that is 0. */
void node_link(document *doc, document_node node, document_node parent, document_node previous);
void node_unlink(document *doc, document_node node);

bool node_is_linked(const document *doc, document_node node);

/* ---- ids.c ---- */

/* Appends `count` nodes that are not alive and in no tree, and returns the first. */
document_node nodes_append(document *doc, size_t count);

/* Appends such nodes up to the id before `end`. They do not count toward the limit until they come to life.
 */
bool nodes_extend(document *doc, size_t end);

void node_set_counted(document *doc, document_node node, bool counted);

/* Forgets nodes that are not alive. If they are the last, their ids are free again. */
void nodes_drop(document *doc, size_t first, size_t end);

/* ---- parking.c ---- */

/* Takes out of the document what a change that was just undone had added. NULL if it stays. */
parking *park(document *doc, const checkpoint *start, const checkpoint *end);

/* Puts it back, not yet alive. */
void unpark(document *doc, const checkpoint *start, const checkpoint *end, const parking *parked);

void parking_free(parking *parked);

/* ---- names.c ---- */

/* Reads the name from the node's item, and lets document_find see it there. */
bool names_note(document *doc, document_node node);

/* ---- mirror.c: the snap scene ---- */

/* Brings a node's object in line with its item and its parent, adding the object if need be. */
bool mirror_node(document *doc, document_node node);
bool mirror_pose(document *doc, document_node node);

/* Between these two, poses are only noted, and world matrices may be out of date. Then the library takes them
 * all at once, so that a subtree is worked through once however many of its nodes have moved. */
void mirror_hold_poses(document *doc);
void mirror_release_poses(document *doc);

/* ---- mesh.c ---- */

/* Decodes a mesh into the snap scene, unless it is there. */
bool mesh_load(document *doc, document_mesh mesh);

/* Takes a mesh that no object uses out of the snap scene, if it is there. */
void mesh_unload(document *doc, document_mesh mesh);

/* For when the open change is about to put an end to redo: unloads the meshes that only undone changes name.
 */
void meshes_unload_undone(document *doc);

/* Forgets the last mesh, which nothing may use. Its item stays. */
void mesh_unload_last(document *doc);

/* Refuses a file whose meshes claim more than the document has room for. */
bool meshes_check_claims(document *doc, const gltf_file *file);

/* NULL unless it is loaded. */
const mesh_record *mesh_find(const document *doc, document_mesh mesh);

/* ---- change.c: the only ways that nodes change ---- */

checkpoint change_checkpoint(const document *doc);

/* Ends an edit of several steps. Unless `ok`, it goes back to `start`. Returns `ok`. */
bool change_finish(document *doc, const checkpoint *start, bool ok);

/* Forgets the open change, and keeps what it did. */
void change_forget(document *doc);

/* Brings an appended node to life as the last child of `parent`. Takes the reference to `item`. */
bool change_start_node(document *doc, document_node node, document_node parent, json_t *item,
                       const detent_transform *transform);

/* Appends a node and starts it. */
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

/* What an item names a mesh by: for a posed one, its source. NULL for 0. */
json_t *edit_mesh_reference(const document *doc, document_mesh mesh);

/* Adds a node at its parent's origin, taking the reference to `item`. */
document_node edit_add_item(document *doc, document_node parent, json_t *item);

/* ---- rig.c: which skins and animations name a node ---- */

/* NULL for 0, which ends a list. */
const rig_link *link_at(const document *doc, uint32_t link);

/* Enters the skins and animations that have been appended to the file. */
bool links_catch_up(document *doc);

/* Enters a node whose item may name a skin. */
bool links_add_skinned(document *doc, document_node node);

/* Enters one link, whose `next` and `next_skinned` it fills in. */
bool links_push(document *doc, rig_link link);

/* Drops the later skins, animations and links. */
void rigging_truncate(document *doc, const checkpoint *to);

/* The node of a skin's joint; 0 past the end. */
document_node skin_joint(const json_t *skin, size_t index);

/* Whether all its joints are in the scene that is shown. If not, the skin has no effect. */
bool skin_is_whole(const document *doc, const json_t *skin);

/* Skins that share joints, with their joints (some more than once) and the nodes that show meshes with them.
 */
typedef struct rig {
    LIST(size_t) skins;
    document_nodes joints, meshes;
} rig;

/* Visits once each whole rig that a marked node belongs to. */
bool rigs_visit(document *doc, const document_nodes *marked,
                bool (*visit)(document *doc, const rig *r, void *user), void *user);

/* Refuses to delete or reparent the marked nodes if that would leave a skinned mesh invalid. */
bool rigs_check(document *doc, const document_nodes *marked, bool deleting);

/* ---- posing.c: meshes as their skins and morph weights shape them ---- */

/* These note that a node's item has changed, and that it has moved with its subtree. */
void posing_note_item(document *doc, document_node node);
void posing_note_move(document *doc, document_node node);

/* Gives the nodes so noted their posed meshes. Every edit ends with this. */
void posing_settle(document *doc);

/* ---- properties.c ---- */

/* What an item's own data says of its alignment. */
document_alignment alignment_in(const json_t *data);

/* ---- graft.c, instances.c, keys.c ---- */

/* Gives `root` the animations of its nodes, which have the document's indices and are null where they are
 * left out. Keys that must move with their nodes are appended to the file. */
bool animations_write(document *doc, json_t *root);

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
