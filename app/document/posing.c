/* Meshes as their skins and morph weights shape them. glTF puts a skinned vertex where its joints say,
 * whatever its node's transform, so the posed mesh is that shape taken back into the node's space. Nodes of
 * one shape share it, and a figure that moves as a whole keeps it. */
#include "document/model.h"

#include "base/encoding.h"
#include "base/points.h"

#include <stdlib.h>

/* Bind matrices are floats, so joints at rest miss the identity by about this much. */
#define REST_TOLERANCE 2e-6

/* Joint matrices are rounded to so many bits, more than a vertex has, so that a move's rounding changes none.
 */
enum {
    JOINT_BITS = 26
};

typedef struct pose_key {
    char text[20];
} pose_key;

static void unsettle(document *doc, document_node node) {
    node_details *details = &doc->details.items[node];
    if (details->unsettled || doc->nodes.items[node].offstage)
        return;
    details->unsettled = true;
    details->next_unsettled = doc->first_unsettled;
    doc->first_unsettled = node;
}

static const json_t *weights_of(const document *doc, const json_t *item) {
    const json_t *own = json_object_get(item, "weights");
    return own ? own
               : json_object_get(gltf_item(doc->file, GLTF_MESH, json_get_index(item, "mesh")), "weights");
}

void posing_note_item(document *doc, document_node node) {
    const node_record *record = &doc->nodes.items[node];
    if (doc->details.items[node].posed || json_object_get(record->item, "skin") ||
        weights_of(doc, record->item))
        unsettle(doc, node);
}

static void unsettle_skin(document *doc, skin_record *skin) {
    if (skin->unsettled_in == doc->settlings + 1)
        return;
    skin->unsettled_in = doc->settlings + 1;
    for (const rig_link *l = link_at(doc, skin->first_skinned); l; l = link_at(doc, l->next_skinned))
        unsettle(doc, l->node);
}

void posing_note_move(document *doc, document_node node) {
    for (document_node each = node; doc->skins.count && each;) {
        node_details *details = &doc->details.items[each];
        bool is_new =
            details->moved_in != doc->settlings + 1 && (doc->nodes.items[each].alive || each == node);
        for (const rig_link *l = link_at(doc, details->first_link); is_new && l; l = link_at(doc, l->next)) {
            if (l->kind == LINK_SKINNED)
                unsettle(doc, each);
            if (l->kind == LINK_JOINT)
                unsettle_skin(doc, &doc->skins.items[l->item]);
        }
        details->moved_in = is_new ? doc->settlings + 1 : details->moved_in;
        each = node_walk(doc, each, node, is_new);
    }
}

static bool read_weights(const json_t *weights, deformation *shape) {
    bool any = false;
    for (size_t i = 0; i < json_array_size(weights); i++) {
        if (!LIST_PUSH(shape->weights, json_as_number(json_array_get(weights, i), 0)))
            return false;
        any = any || shape->weights.items[i] != 0;
    }
    if (!any)
        shape->weights.count = 0;
    return true;
}

/* Rounds a joint's matrix, for a mesh whose coordinates are at most `reach`, and says whether it is at rest.
 */
static bool round_joint(detent_mat4 *joint, double reach) {
    double scale = 0;
    for (size_t column = 0; column < 3; column++)
        scale = fmax(scale, vec_length(mat_column(joint, column)));
    bool at_rest = true;
    for (size_t k = 0; k < 16; k++) {
        double unit = k < 12 ? 1 : reach;
        int exponent = 0;
        at_rest = at_rest && fabs(joint->m[k] - (k % 5 == 0)) <= REST_TOLERANCE * (k == 15 ? 1 : unit);
        (void)frexp(1.2 * scale * unit, &exponent); /* Not at a power of two for the usual scale of 1. */
        if (k % 4 != 3)
            joint->m[k] =
                ldexp(round(ldexp(joint->m[k], JOINT_BITS - exponent)), exponent - JOINT_BITS) + 0.0;
    }
    return at_rest;
}

static detent_mat4 bind_matrix(const float *matrices, size_t joint) {
    detent_mat4 matrix = detent_mat4_from_transform(detent_transform_identity());
    for (size_t k = 0; matrices && k < 16; k++)
        matrix.m[k] = k % 4 == 3 ? matrix.m[k] : matrices[16 * joint + k];
    return matrix;
}

/* Leaves no joints if the skin has no effect. */
static bool read_joints(const document *doc, document_node node, detent_box bounds, deformation *shape) {
    const json_t *item = node_item(doc, node),
                 *skin = gltf_item(doc->file, GLTF_SKIN, json_get_index(item, "skin"));
    detent_mat4 to_node;
    if (node_is_instanced(item) || !skin_is_whole(doc, skin) ||
        detent_mat4_invert(document_world(doc, node), &to_node) != DETENT_OK)
        return true;
    size_t count = json_array_size(json_object_get(skin, "joints"));
    if (!LIST_RESERVE(shape->joints, count))
        return false;
    document_error unused;
    float *bound = accessor_floats(doc->file, json_get_index(skin, "inverseBindMatrices"),
                                   (row_set){NULL, 0, count}, 16, &unused);
    double reach = fmax(vec_length(bounds.min), vec_length(bounds.max));
    bool at_rest = true;
    for (size_t i = 0; i < count; i++) {
        detent_mat4 in_node = detent_mat4_multiply(to_node, document_world(doc, skin_joint(skin, i)));
        shape->joints.items[i] = detent_mat4_multiply(in_node, bind_matrix(bound, i));
        at_rest = round_joint(&shape->joints.items[i], reach) && at_rest;
    }
    shape->joints.count = at_rest ? 0 : count;
    free(bound);
    return true;
}

static pose_key key_of(uint64_t hash) {
    pose_key key;
    (void)snprintf(key.text, sizeof key.text, "%llx", (unsigned long long)hash);
    return key;
}

static uint64_t hash_shape(document_mesh source, const deformation *shape) {
    size_t counts[] = {source, shape->weights.count, shape->joints.count};
    uint64_t hash = hash_bytes(HASH_START, counts, sizeof counts);
    hash = hash_bytes(hash, shape->weights.items, shape->weights.count * sizeof *shape->weights.items);
    return hash_bytes(hash, shape->joints.items, shape->joints.count * sizeof *shape->joints.items);
}

/* A number for a posed mesh. Those of earlier poses are used again, so a drag of a joint leaves nothing
 * behind. */
static document_mesh take_spare(document *doc, document_mesh source) {
    document_mesh mesh = doc->meshes.items[source - 1].next_spare;
    if (mesh) {
        doc->meshes.items[source - 1].next_spare = doc->meshes.items[mesh - 1].next_spare;
        return mesh;
    }
    mesh = (document_mesh)(gltf_append(doc->file, GLTF_MESH,
                                       json_incref(gltf_plain_mesh(doc->file, source - 1))) +
                           1);
    while (doc->meshes.count < mesh)
        if (!LIST_PUSH(doc->meshes, (mesh_record){0}))
            return 0;
    return mesh;
}

static void release(document *doc, document_mesh mesh) {
    if (!mesh || --doc->meshes.items[mesh - 1].users)
        return;
    mesh_record *record = &doc->meshes.items[mesh - 1], *source = &doc->meshes.items[record->source - 1];
    mesh_unload(doc, mesh);
    json_object_del(doc->poses, key_of(record->shape_hash).text);
    deformation_free(&record->shape);
    record->next_spare = source->next_spare;
    source->next_spare = mesh;
}

/* The mesh of that shape, with one more user. It takes the shape if it is the first. */
static document_mesh acquire(document *doc, document_mesh source, deformation *shape) {
    uint64_t hash = hash_shape(source, shape);
    document_mesh mesh = (document_mesh)json_get_offset(doc->poses, key_of(hash).text);
    if (mesh) {
        doc->meshes.items[mesh - 1].users++;
        return mesh;
    }
    mesh = take_spare(doc, source);
    if (!mesh)
        return document_fail_memory(&doc->error);
    doc->meshes.items[mesh - 1] =
        (mesh_record){.source = source, .shape = *shape, .shape_hash = hash, .users = 1};
    *shape = (deformation){0};
    json_put(doc->poses, key_of(hash).text, json_from_index(mesh));
    if (mesh_load(doc, mesh))
        return mesh;
    release(doc, mesh);
    return 0;
}

/* An undo cannot fail, so a mesh that cannot be posed is shown as it is stored. */
static document_mesh posed_mesh(document *doc, document_node node) {
    const json_t *item = node_item(doc, node);
    document_mesh source = (document_mesh)(json_get_index(item, "mesh") + 1), mesh = 0;
    if (!source || !mesh_load(doc, source) || box_is_empty(mesh_find(doc, source)->bounds))
        return 0;
    deformation shape = {0};
    bool ok = (read_weights(weights_of(doc, item), &shape) &&
               read_joints(doc, node, mesh_find(doc, source)->bounds, &shape)) ||
              document_fail_memory(&doc->error);
    if (ok && (shape.weights.count || shape.joints.count)) {
        mesh = acquire(doc, source, &shape);
        ok = mesh != 0;
    }
    if (!ok)
        gltf_warn(doc->file, "\"%s\" is shown without its skin and morph weights: %s",
                  document_name(doc, node), doc->error.text);
    deformation_free(&shape);
    return mesh;
}

void posing_settle(document *doc) {
    doc->settlings++;
    while (doc->first_unsettled) {
        document_error kept = doc->error;
        document_node node = doc->first_unsettled;
        node_details *details = &doc->details.items[node];
        document_mesh was = details->posed;
        doc->first_unsettled = details->next_unsettled;
        details->unsettled = false;
        details->posed = posed_mesh(doc, node);
        if (details->posed != was)
            (void)mirror_node(doc, node);
        release(doc, was);
        doc->error = kept;
    }
}
