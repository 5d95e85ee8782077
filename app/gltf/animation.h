/* The channels of an animation: what they move, and how their keys follow an edit of a node. */
#ifndef GLTF_ANIMATION_H
#define GLTF_ANIMATION_H

#include "gltf/gltf.h"

#include <detent/detent.h>

#define ANIMATION_POINTER "KHR_animation_pointer"

typedef struct channel_target {
    gltf_kind kind;       /* GLTF_KINDS if it is nothing that is named by an index. */
    size_t index;         /* Of a pointer, it may be out of range. */
    const char *property; /* Its path, or what follows the index in its pointer. */
} channel_target;

channel_target channel_target_of(const json_t *channel);

/* Points a channel that is the caller's own at another item of the same kind. */
bool channel_retarget(json_t *channel, size_t index);

/* The same for all the pointers of an animation. */
bool animation_renumber_pointers(json_t *animation, const gltf_map *map);

/* A copy with only the channels that `keep` accepts; JSON's null if that leaves none. */
json_t *animation_filtered(json_t *animation, bool (*keep)(const void *user, channel_target target),
                           const void *user);

typedef struct pose_change {
    detent_transform was, now;
} pose_change;

/* Appends a copy of a sampler's output in which the keys keep their place relative to a node that was moved.
 * Sets `output` to NO_INDEX if they can stay as they are. False if memory runs out. */
bool animation_move_keys(gltf_file *file, const json_t *sampler, const char *property,
                         const pose_change *change, size_t *output);

#endif
