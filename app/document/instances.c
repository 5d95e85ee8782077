/* EXT_mesh_gpu_instancing: rows of accessors in the file, child nodes in the document. */
#include "document/model.h"

#include "gltf/accessor.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct channel {
    const char *name;
    size_t offset, width;
} CHANNELS[] = {{"TRANSLATION", offsetof(detent_transform, translation), 3},
                {"ROTATION", offsetof(detent_transform, rotation), 4},
                {"SCALE", offsetof(detent_transform, scale), 3}};

enum {
    CHANNEL_COUNT = sizeof CHANNELS / sizeof *CHANNELS
};

/* The transforms in a node's accessors. A channel that it lacks is NULL. */
typedef struct stored_poses {
    float *values[CHANNEL_COUNT];
    size_t count;
} stored_poses;

static json_t *attributes_of(const json_t *item) {
    return json_get_path(item, "extensions/" INSTANCING "/attributes");
}

static size_t row_count(const document *doc, const json_t *item) {
    return accessor_count(doc->file,
                          json_as_index(json_object_iter_value(json_object_iter(attributes_of(item)))));
}

static bool read_poses(document *doc, const json_t *item, stored_poses *poses) {
    *poses = (stored_poses){.count = row_count(doc, item)};
    for (size_t c = 0; c < CHANNEL_COUNT; c++) {
        size_t index = json_get_index(attributes_of(item), CHANNELS[c].name);
        if (index == NO_INDEX)
            continue;
        poses->values[c] = accessor_floats(doc->file, index, (row_set){NULL, 0, poses->count},
                                           CHANNELS[c].width, &doc->error);
        if (!poses->values[c])
            return document_fail_in(&doc->error, "the %s of its instances", CHANNELS[c].name);
    }
    return true;
}

static void free_poses(stored_poses *poses) {
    for (size_t c = 0; c < CHANNEL_COUNT; c++)
        free(poses->values[c]);
}

static detent_transform pose_at(const stored_poses *poses, size_t row) {
    detent_transform pose = detent_transform_identity();
    for (size_t c = 0; row < poses->count && c < CHANNEL_COUNT; c++)
        for (size_t k = 0; poses->values[c] && k < CHANNELS[c].width; k++) {
            double value = poses->values[c][row * CHANNELS[c].width + k];
            memcpy((char *)&pose + CHANNELS[c].offset + k * sizeof value, &value, sizeof value);
        }
    return pose;
}

bool instances_read(document *doc, document_node node) {
    const json_t *item = node_item(doc, node);
    if (!node_is_instanced(item))
        return true;
    stored_poses poses = {0};
    document_node first = nodes_append(doc, row_count(doc, item));
    bool ok = first && read_poses(doc, item, &poses);
    for (uint32_t row = 0; ok && row < poses.count; row++) {
        detent_transform pose = pose_at(&poses, row);
        doc->details.items[first + row].row = row;
        ok = change_start_node(doc, first + row, node, NULL, &pose) ||
             document_fail_in(&doc->error, "instance %u", row);
    }
    free_poses(&poses);
    return ok;
}

document_node document_add_instances(document *doc, document_node parent, const char *name,
                                     document_mesh mesh, const detent_transform *transforms, size_t count) {
    if (!count || !mesh)
        return document_fail(&doc->error, "instances need a mesh and at least one transform");
    if (!edit_check_mesh(doc, mesh))
        return 0;
    json_t *item = gltf_named_item(name);
    json_put(item, "mesh", edit_mesh_reference(doc, mesh));
    json_put(item, "extensions", json_pack("{s{s{}}}", INSTANCING, "attributes"));
    gltf_list_extension(doc->file->root, "extensionsUsed", INSTANCING);
    checkpoint start = change_checkpoint(doc);
    document_node node = edit_add_item(doc, parent, item);
    document_node first = node ? nodes_append(doc, count) : 0;
    bool ok = first != 0;
    for (document_node i = 0; ok && i < count; i++)
        ok = change_start_node(doc, first + i, node, NULL, &transforms[i]);
    return change_finish(doc, &start, ok) ? node : 0;
}

/* A node's instances now, beside those that it was read with. */
typedef struct roster {
    LIST(document_node) nodes;
    LIST(uint32_t) rows;
    bool same_rows;
    stored_poses stored;
} roster;

static bool call_roll(document *doc, document_node node, roster *r) {
    if (!read_poses(doc, node_item(doc, node), &r->stored))
        return false;
    r->same_rows = true;
    for (document_node child = document_first_child(doc, node); child;
         child = document_next_sibling(doc, child)) {
        if (node_item(doc, child))
            continue;
        r->same_rows = r->same_rows && doc->details.items[child].row == r->rows.count;
        if (!LIST_PUSH(r->nodes, child) || !LIST_PUSH(r->rows, doc->details.items[child].row))
            return document_fail_memory(&doc->error);
    }
    r->same_rows = r->same_rows && r->rows.count == r->stored.count;
    return true;
}

static bool channel_changed(const document *doc, const roster *r, const struct channel *channel) {
    for (size_t i = 0; i < r->nodes.count; i++) {
        detent_transform was = pose_at(&r->stored, r->rows.items[i]),
                         now = document_transform(doc, r->nodes.items[i]);
        if (!same_bits((char *)&was + channel->offset, (char *)&now + channel->offset,
                       channel->width * sizeof(double)))
            return true;
    }
    return false;
}

static size_t add_channel(document *doc, const roster *r, const struct channel *channel) {
    float *values = list_new(r->nodes.count, channel->width * sizeof *values);
    for (size_t i = 0; values && i < r->nodes.count; i++) {
        detent_transform pose = document_transform(doc, r->nodes.items[i]);
        pose.rotation = pose_unit_rotation(pose.rotation);
        double numbers[ACCESSOR_MAX_WIDTH];
        memcpy(numbers, (char *)&pose + channel->offset, channel->width * sizeof *numbers);
        for (size_t k = 0; k < channel->width; k++)
            values[i * channel->width + k] = (float)fmin(fmax(numbers[k], -FLT_MAX), FLT_MAX);
    }
    size_t index =
        values ? accessor_add_floats(doc->file, values, r->nodes.count, channel->width, GLTF_NO_TARGET)
               : NO_INDEX;
    free(values);
    return index;
}

/* Attributes of other programs, such as a colour for each instance, follow their rows. */
static bool write_attributes(document *doc, const roster *r, json_t *attributes) {
    row_set rows = {r->rows.items, 0, r->rows.count};
    for (void *at = json_object_iter(attributes); at && !r->same_rows;
         at = json_object_iter_next(attributes, at)) {
        size_t index =
            accessor_add_rows(doc->file, json_as_index(json_object_iter_value(at)), rows, GLTF_NO_TARGET);
        if (json_object_iter_set_new(attributes, at, json_from_index(index)) != 0)
            return document_fail(&doc->error, "the %s of its instances cannot be read, or memory ran out",
                                 json_object_iter_key(at));
    }
    for (size_t c = 0; c < CHANNEL_COUNT; c++)
        if ((channel_changed(doc, r, &CHANNELS[c]) || !json_object_size(attributes)) &&
            json_object_set_new(attributes, CHANNELS[c].name,
                                json_from_index(add_channel(doc, r, &CHANNELS[c]))) != 0)
            return document_fail_memory(&doc->error);
    return true;
}

bool instances_write(document *doc, document_node node, json_t *copy) {
    roster r = {0};
    bool ok = call_roll(doc, node, &r);
    json_t *extensions = json_own_object(copy, "extensions");
    if (ok && r.nodes.count) {
        ok =
            write_attributes(doc, &r, json_own_object(json_own_object(extensions, INSTANCING), "attributes"));
    } else {
        json_object_del(extensions, INSTANCING);
        json_object_del(copy, "mesh");
        json_object_del(copy, "weights");
        json_object_del(copy, "skin");
    }
    if (!json_object_size(extensions))
        json_object_del(copy, "extensions");
    free_poses(&r.stored);
    free(r.nodes.items);
    free(r.rows.items);
    return ok;
}
