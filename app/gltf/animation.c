#include "gltf/animation.h"

#include "base/points.h"
#include "gltf/accessor.h"
#include "gltf/pose.h"

#include <stdlib.h>
#include <string.h>

static json_t *pointer_holder(const json_t *channel) {
    return json_get_path(channel, "target/extensions/" ANIMATION_POINTER);
}

static const char *pointer_start(gltf_kind kind) {
    return kind == GLTF_LIGHT ? "/extensions/KHR_lights_punctual/" : "/";
}

channel_target channel_target_of(const json_t *channel) {
    const json_t *target = json_object_get(channel, "target");
    if (json_get_index(target, "node") != NO_INDEX)
        return (channel_target){GLTF_NODE, json_get_index(target, "node"), json_get_text(target, "path")};
    static const gltf_kind kinds[] = {GLTF_NODE,     GLTF_CAMERA,  GLTF_LIGHT,  GLTF_MESH,
                                      GLTF_MATERIAL, GLTF_TEXTURE, GLTF_SAMPLER};
    const char *pointer = json_get_text(pointer_holder(channel), "pointer");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char start[64], *end = NULL;
        size_t length =
            (size_t)snprintf(start, sizeof start, "%s%s/", pointer_start(kinds[i]), gltf_kind_name(kinds[i]));
        if (strncmp(pointer, start, length) != 0 || !strspn(pointer + length, "0123456789"))
            continue;
        size_t index = strtoul(pointer + length, &end, 10);
        if (*end == '/')
            return (channel_target){kinds[i], index, end + 1};
    }
    return (channel_target){GLTF_KINDS, NO_INDEX, pointer};
}

bool channel_retarget(json_t *channel, size_t index) {
    json_t *holder = json_object_get(channel, "target");
    channel_target target = channel_target_of(channel);
    if (json_get_index(holder, "node") != NO_INDEX)
        return json_object_set_new(holder, "node", json_from_index(index)) == 0;
    json_t *pointer = json_sprintf("%s%s/%zu/%s", pointer_start(target.kind), gltf_kind_name(target.kind),
                                   index, target.property);
    return json_object_set_new(pointer_holder(channel), "pointer", pointer) == 0;
}

bool animation_renumber_pointers(json_t *animation, const gltf_map *map) {
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        json_t *channel = json_array_get(channels, i);
        channel_target target = channel_target_of(channel);
        bool pointer = json_as_index(json_get_path(channel, "target/node")) == NO_INDEX;
        if (pointer && target.kind != GLTF_KINDS && target.index < map->counts[target.kind] &&
            !channel_retarget(channel, map->to[target.kind][target.index]))
            return false;
    }
    return true;
}

json_t *animation_filtered(json_t *animation, bool (*keep)(const void *user, channel_target target),
                           const void *user) {
    const json_t *channels = json_object_get(animation, "channels");
    if (!json_array_size(channels))
        return json_copy(animation);
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(channels); i++)
        if (keep(user, channel_target_of(json_array_get(channels, i))))
            json_array_append(kept, json_array_get(channels, i));
    json_t *copy = json_array_size(kept) ? json_copy(animation) : json_null();
    json_object_set_new(copy, "channels", kept);
    return copy;
}

/* A node at rest goes from `was` to `now` by the matrix now * inverse(was), and each key goes the same way.
 */
typedef struct key_motion {
    detent_transform was, now;
    detent_vec3 ratio; /* Of the scales. */
} key_motion;

static detent_quat quat_inverse(detent_quat q) {
    return (detent_quat){-q.x, -q.y, -q.z, q.w};
}

static detent_vec3 turned(detent_quat q, detent_vec3 v) {
    detent_quat r = quat_multiply(quat_multiply(q, (detent_quat){v.x, v.y, v.z, 0}), quat_inverse(q));
    return (detent_vec3){r.x, r.y, r.z};
}

static detent_vec3 stretched(detent_vec3 v, detent_vec3 factors) {
    return (detent_vec3){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

static double scale_ratio(double now, double was) {
    return was != 0 ? now / was : 1;
}

static void move_translation(const key_motion *m, bool tangent, float *key) {
    detent_vec3 v = tangent ? vec_at(key, 0) : vec_sub(vec_at(key, 0), m->was.translation);
    v = turned(m->now.rotation, stretched(turned(quat_inverse(m->was.rotation), v), m->ratio));
    vec_store(key, 0, tangent ? v : vec_add(m->now.translation, v));
}

/* In a mirror, a turn from the rest pose goes the other way. */
static void move_rotation(const key_motion *m, bool tangent, float *key) {
    detent_vec3 sign = {copysign(1, m->ratio.x), copysign(1, m->ratio.y), copysign(1, m->ratio.z)};
    detent_quat q =
        quat_multiply(quat_inverse(m->was.rotation), (detent_quat){key[0], key[1], key[2], key[3]});
    q = (detent_quat){q.x * sign.y * sign.z, q.y * sign.z * sign.x, q.z * sign.x * sign.y, q.w};
    q = quat_multiply(m->now.rotation, q);
    if (!tangent)
        q = pose_unit_rotation(q);
    vec_store(key, 0, (detent_vec3){q.x, q.y, q.z});
    key[3] = (float)q.w;
}

static void move_scale(const key_motion *m, bool tangent, float *key) {
    (void)tangent;
    vec_store(key, 0, stretched(vec_at(key, 0), m->ratio));
}

typedef void key_mover(const key_motion *m, bool tangent, float *key);

/* NULL if the edit does not concern that property. */
static key_mover *mover_for(const key_motion *m, const char *property) {
    bool scaled = m->ratio.x != 1 || m->ratio.y != 1 || m->ratio.z != 1;
    bool mirrored = m->ratio.x < 0 || m->ratio.y < 0 || m->ratio.z < 0;
    if (strcmp(property, "translation") == 0)
        return same_bits(&m->was, &m->now, sizeof m->now) ? NULL : move_translation;
    if (strcmp(property, "rotation") == 0)
        return mirrored || !same_bits(&m->was.rotation, &m->now.rotation, sizeof m->now.rotation)
                   ? move_rotation
                   : NULL;
    return scaled && strcmp(property, "scale") == 0 ? move_scale : NULL;
}

bool animation_move_keys(gltf_file *file, const json_t *sampler, const char *property,
                         const pose_change *change, size_t *output) {
    detent_vec3 was = change->was.scale, now = change->now.scale;
    key_motion m = {change->was,
                    change->now,
                    {scale_ratio(now.x, was.x), scale_ratio(now.y, was.y), scale_ratio(now.z, was.z)}};
    m.was.rotation = pose_unit_rotation(m.was.rotation);
    m.now.rotation = pose_unit_rotation(m.now.rotation);
    key_mover *move = mover_for(&m, property);
    size_t source = json_get_index(sampler, "output"), width = move == move_rotation ? 4 : 3;
    accessor rows = {0};
    document_error unused;
    bool readable = move && accessor_open(file, source, &rows, &unused) && rows.width == width && rows.count;
    size_t count = rows.count;
    accessor_close(&rows);
    *output = NO_INDEX;
    if (!readable)
        return true;
    float *keys = accessor_floats(file, source, (row_set){NULL, 0, count}, width, &unused);
    /* A cubic key is three rows: a tangent, the value and a tangent. */
    bool cubic = strcmp(json_get_text(sampler, "interpolation"), "CUBICSPLINE") == 0;
    for (size_t i = 0; keys && i < count; i++)
        move(&m, cubic && i % 3 != 1, keys + i * width);
    *output = keys ? accessor_add_floats(file, keys, count, width, GLTF_NO_TARGET) : NO_INDEX;
    free(keys);
    return *output != NO_INDEX;
}
