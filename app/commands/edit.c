/* Properties given to the whole selection at once, as the inspector does. */
#include "commands/parts.h"

#include "base/euler.h"

static detent_vec3 blend(detent_vec3 own, const detent_vec3 *given) {
    if (!given)
        return own;
    return vec_make(isnan(given->x) ? own.x : given->x, isnan(given->y) ? own.y : given->y,
                    isnan(given->z) ? own.z : given->z);
}

static bool set_poses(session *s, const node_list *nodes, const command_properties *p) {
    pose_list poses = pose_list_for(nodes->count);
    bool done = true;
    const document_node *in_turn = document_sorted(s->doc, nodes->items, nodes->count);
    for (size_t i = 0; done && i < nodes->count; i++) {
        document_look_ahead(s->doc, in_turn, i, nodes->count);
        detent_transform pose = document_transform(s->doc, in_turn[i]);
        pose.translation = blend(pose.translation, p->translation);
        pose.scale = blend(pose.scale, p->scale);
        if (p->degrees)
            pose.rotation = euler_to_quat(blend(euler_from_quat(pose.rotation), p->degrees));
        done = pose_list_add(s, &poses, in_turn[i], &pose);
    }
    return pose_list_finish(s, &poses, done);
}

static bool set_labels(document *doc, document_node node, const command_properties *p) {
    return (!p->name || document_set_name(doc, node, p->name)) &&
           (!p->snap_target || document_set_snap_target(doc, node, *p->snap_target));
}

bool run_edit(const job *j) {
    session *s = j->s;
    const command_properties *p = &j->command->properties;
    const node_list *nodes = &s->selection.list;
    bool poses = p->translation || p->degrees || p->scale;
    if (poses && selection_is_widgets(s))
        return document_fail(&s->error, "a widget has no place in the 3D world");
    if (poses && !set_poses(s, nodes, p))
        return false;
    for (size_t i = 0; i < nodes->count; i++)
        if (!set_labels(s->doc, nodes->items[i], p))
            return check_document(s, false);
    if (p->name && nodes->count > 1 && !name_uniquely(s->doc, nodes->items, nodes->count))
        return check_memory(s, false);
    if ((p->alignment || p->proxy || p->sockets) && !copies_set(s, nodes->items, nodes->count, p))
        return false;
    return !poses || duplicates_refuse_any(s);
}
