/* The animations of the nodes that are written to a file. */
#include "document/model.h"

#include "gltf/animation.h"

#include <stdlib.h>

/* The nodes as they are being written. */
typedef struct written_nodes {
    document *doc;
    const json_t *items;
} written_nodes;

static bool target_remains(const void *user, channel_target target) {
    const written_nodes *nodes = user;
    return target.kind != GLTF_NODE || (!node_is_gone(nodes->doc, target.index) &&
                                        json_is_object(json_array_get(nodes->items, target.index)));
}

/* `users` counts the channels of each sampler. One that others still need is left to them. */
static bool move_channel(const written_nodes *nodes, json_t *animation, size_t index, size_t *users) {
    document *doc = nodes->doc;
    json_t *channels = json_object_get(animation, "channels"), *channel = json_array_get(channels, index);
    json_t *samplers = json_object_get(animation, "samplers");
    size_t number = json_get_index(channel, "sampler"), output = NO_INDEX;
    channel_target target = channel_target_of(channel);
    const node_record *record =
        target.kind == GLTF_NODE ? node_find(doc, (document_node)target.index + 1) : NULL;
    if (!record)
        return true;
    pose_change change = {pose_read(record->item), pose_read(json_array_get(nodes->items, target.index))};
    if (!animation_move_keys(doc->file, json_array_get(samplers, number), target.property, &change, &output))
        return false;
    if (output == NO_INDEX)
        return true;
    json_t *sampler = json_copy(json_array_get(samplers, number));
    json_put(sampler, "output", json_from_index(output));
    if (--users[number] == 0)
        return json_array_set_new(samplers, number, sampler) == 0;
    channel = json_copy(channel);
    json_put(channel, "sampler", json_from_index(json_array_size(samplers)));
    bool added = json_array_append_new(samplers, sampler) == 0;
    return json_array_set_new(channels, index, channel) == 0 && added;
}

/* Keys hold whole transforms in the parent's space, so a node that was moved or reparented would jump back to
 * them. */
static bool move_keys(const written_nodes *nodes, json_t *animation) {
    const json_t *channels = json_object_get(animation, "channels");
    size_t count = json_array_size(json_object_get(animation, "samplers"));
    if (!count)
        return true;
    size_t *users = list_new(count, sizeof *users);
    bool ok = users && json_object_set_new(animation, "samplers",
                                           json_copy(json_object_get(animation, "samplers"))) == 0;
    for (size_t i = 0; ok && i < json_array_size(channels); i++)
        if (json_get_index(json_array_get(channels, i), "sampler") < count)
            users[json_get_index(json_array_get(channels, i), "sampler")]++;
    for (size_t i = 0; ok && i < json_array_size(channels); i++)
        ok = json_get_index(json_array_get(channels, i), "sampler") >= count ||
             move_channel(nodes, animation, i, users);
    free(users);
    return ok;
}

bool animations_write(document *doc, json_t *root) {
    written_nodes nodes = {doc, gltf_array(root, GLTF_NODE)};
    json_t *animations = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < gltf_count(doc->file, GLTF_ANIMATION); i++) {
        json_t *animation =
            animation_filtered(gltf_item(doc->file, GLTF_ANIMATION, i), target_remains, &nodes);
        ok = json_array_append_new(animations, animation) == 0 && move_keys(&nodes, animation);
    }
    json_put(root, "animations", animations);
    return ok || document_fail_memory(&doc->error);
}
