/* A command as the step that plays it. */
#include "script/transcribe.h"

#include "session/values.h"

#include <math.h>

static json_t *parts_of(const detent_vec3 *v) {
    if (!v)
        return NULL;
    const double parts[] = {v->x, v->y, v->z};
    json_t *list = json_array();
    for (size_t i = 0; i < 3; i++)
        json_array_append_new(list, isnan(parts[i]) ? json_null() : value_of_number(parts[i]));
    return list;
}

static json_t *property_keys(const document *doc, node_order *order, const command_properties *p) {
    return json_pack("{s:o*,s:o*,s:o*,s:s*,s:o*,s:s*,s:o*,s:o*}", "translation", parts_of(p->translation),
                     "degrees", parts_of(p->degrees), "scale", parts_of(p->scale), "rename", p->name,
                     "snap_target", p->snap_target ? json_boolean(*p->snap_target) : NULL, "alignment",
                     p->alignment ? word_of(&words_alignment, *p->alignment) : NULL, "proxy",
                     p->proxy ? node_order_reference(order, doc, *p->proxy) : NULL, "sockets",
                     p->sockets ? transcribe_sockets(p->sockets, p->socket_count) : NULL);
}

static json_t *command_keys(const document *doc, node_order *order, const session_command *c) {
    const char *axis = word_of(&words_axis, c->axis);
    json_int_t count = (json_int_t)c->count;
    switch (c->kind) {
    case COMMAND_REPLACE:
        return transcribe_asset(doc, order, c->asset);
    case COMMAND_ARRAY:
        return json_pack("{s:I,s:o,s:s}", "count", count, "by", value_of_vec3(c->by), "axis", axis);
    case COMMAND_RING:
        return json_pack("{s:I,s:o,s:f}", "count", count, "center", parts_of(c->center), "angle", c->angle);
    case COMMAND_MIRROR:
        return json_pack("{s:s,s:o*}", "axis", axis, "center", parts_of(c->center));
    case COMMAND_ALIGN:
        return json_pack("{s:s,s:s}", "axis", axis, "side", word_of(&words_side, c->side));
    case COMMAND_DISTRIBUTE:
        return json_pack("{s:s}", "axis", axis);
    case COMMAND_NUDGE:
        return json_pack("{s:o,s:b}", "by", value_of_vec3(c->by), "on_screen", c->on_screen);
    case COMMAND_TURN:
        return json_pack("{s:f,s:f}", "angle", c->angle, "steps", c->steps);
    case COMMAND_EDIT:
        return property_keys(doc, order, &c->properties);
    case COMMAND_MEND:
        return json_pack("{s:o}", "name", node_order_reference(order, doc, c->piece));
    default:
        return json_object();
    }
}

json_t *transcribe_command(const document *doc, node_order *order, const session_command *command) {
    return transcribe_step(command_name(command->kind), command_keys(doc, order, command));
}

json_t *transcribe_rules(session_rules rules) {
    return json_pack("{s:s,s:b,s:b,s:b,s:b}", "do", "rules", "refuse_duplicates", rules.refuse_duplicates,
                     "share_properties", rules.share_properties, "heading_keys", rules.heading_keys,
                     "command_keys", rules.command_keys);
}
