/* What a node says of itself besides its transform: its name, and all that lives in its extras. */
#include "document/model.h"

#include "base/points.h"

#include <string.h>

static const char *const SIDES[] = {"", "front", "back"};
static const char *const ALIGNMENTS[] = {"", "stand", "upright", "wall"};
enum {
    ALIGNMENT_COUNT = sizeof ALIGNMENTS / sizeof *ALIGNMENTS
};

static json_t *property(const document *doc, document_node node, const char *key) {
    return json_object_get(gltf_own_data(node_item(doc, node)), key);
}

static bool check_has_properties(document *doc, document_node node) {
    return edit_check_node(doc, node) &&
           (node_item(doc, node) ||
            document_fail(&doc->error, "an instance has only a transform; change its instanced object"));
}

static bool check_kind(document *doc, document_node node, document_kind kind, const char *what) {
    return edit_check_node(doc, node) &&
           (document_kind_of(doc, node) == kind ||
            document_fail(&doc->error, "\"%s\" is not a %s", document_name(doc, node), what));
}

/* Takes `value`; NULL removes the key. */
static bool set_property(document *doc, document_node node, const char *key, json_t *value) {
    if (!check_has_properties(doc, node)) {
        json_decref(value);
        return false;
    }
    json_t *item = json_copy(node_item(doc, node));
    gltf_set_own_data(item, key, value);
    return change_item(doc, node, item);
}

static document_node add_with_property(document *doc, document_node parent, const char *name, const char *key,
                                       json_t *value) {
    json_t *item = gltf_named_item(name);
    gltf_set_own_data(item, key, value);
    return edit_add_item(doc, parent, item);
}

/* A copy to change, so that keys of a later version survive. */
static json_t *copy_property(const document *doc, document_node node, const char *key) {
    json_t *value = property(doc, node, key);
    return json_is_object(value) ? json_copy(value) : json_object();
}

bool document_set_name(document *doc, document_node node, const char *name) {
    if (!check_has_properties(doc, node))
        return false;
    json_t *item = json_copy(node_item(doc, node));
    json_put(item, "name", json_from_text(name));
    return change_item(doc, node, item);
}

bool document_set_hidden(document *doc, document_node node, bool hidden) {
    if (!json_get_path(node_item(doc, node), "extensions/KHR_node_visibility"))
        return set_property(doc, node, "hidden", hidden ? json_true() : NULL);
    json_t *item = json_copy(node_item(doc, node));
    gltf_set_own_data(item, "hidden", NULL);
    json_put(json_own_object(json_own_object(item, "extensions"), "KHR_node_visibility"), "visible",
             json_boolean(!hidden));
    return change_item(doc, node, item);
}

bool document_set_snap_target(document *doc, document_node node, bool target) {
    return set_property(doc, node, "snap_target", target ? NULL : json_false());
}

bool document_locked(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].locked;
}

bool document_within_lock(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].inherited.locked;
}

bool document_set_locked(document *doc, document_node node, bool locked) {
    return set_property(doc, node, "locked", locked ? json_true() : NULL);
}

document_node document_add_carrier(document *doc, document_node parent, document_mesh mesh,
                                   detent_vec3 origin) {
    detent_transform pose = detent_transform_identity();
    pose.translation = origin;
    document_node node = document_add(doc, parent, document_name(doc, parent), mesh);
    return node && set_property(doc, node, "carrier", json_true()) && document_set_transform(doc, node, &pose)
               ? node
               : 0;
}

bool document_is_carrier(const document *doc, document_node node) {
    return document_parent(doc, node) && doc->nodes.items[node].carrier;
}

static bool is_spacing(detent_vec3 spacing) {
    return vec_finite(spacing) && spacing.x > 0 && spacing.y > 0 && spacing.z > 0;
}

static bool check_spacing(document *doc, detent_vec3 spacing) {
    return is_spacing(spacing) || document_fail(&doc->error, "a grid's spacing must be above 0");
}

static json_t *grid_value(const document *doc, document_node node, detent_vec3 spacing) {
    json_t *grid = copy_property(doc, node, "grid");
    json_put(grid, "spacing", json_pack("[fff]", spacing.x, spacing.y, spacing.z));
    return grid;
}

detent_vec3 document_grid_spacing(const document *doc, document_node node) {
    double v[3] = {0};
    if (!json_get_numbers(property(doc, node, "grid"), "spacing", v, 3) && !property(doc, node, "grid"))
        return (detent_vec3){0, 0, 0};
    detent_vec3 spacing = {v[0], v[1], v[2]};
    return is_spacing(spacing) ? spacing : (detent_vec3){1, 1, 1};
}

document_node document_add_grid(document *doc, document_node parent, const char *name, detent_vec3 spacing) {
    return check_spacing(doc, spacing)
               ? add_with_property(doc, parent, name, "grid", grid_value(doc, 0, spacing))
               : 0;
}

bool document_set_grid_spacing(document *doc, document_node node, detent_vec3 spacing) {
    return check_kind(doc, node, DOCUMENT_GRID, "grid") && check_spacing(doc, spacing) &&
           set_property(doc, node, "grid", grid_value(doc, node, spacing));
}

/* A kind of a later release, and a count that will not do, read as the default. */
document_grid_pattern document_grid_pattern_of(const document *doc, document_node node) {
    const json_t *grid = property(doc, node, "grid");
    size_t sectors = json_get_index(grid, "sectors");
    document_grid_pattern pattern = {.sectors = sectors <= DETENT_MAX_SECTORS ? (uint32_t)sectors : 0};
    for (detent_grid_kind kind = 0; detent_grid_kind_name(kind); kind++)
        if (strcmp(json_get_text(grid, "kind"), detent_grid_kind_name(kind)) == 0)
            pattern.kind = kind;
    return pattern;
}

bool document_set_grid_pattern(document *doc, document_node node, document_grid_pattern pattern) {
    if (!check_kind(doc, node, DOCUMENT_GRID, "grid"))
        return false;
    if (!detent_grid_kind_name(pattern.kind) || pattern.sectors > DETENT_MAX_SECTORS)
        return document_fail(&doc->error, "a grid has a known kind, and at most %d sectors",
                             DETENT_MAX_SECTORS);
    json_t *grid = copy_property(doc, node, "grid");
    json_put(grid, "kind", pattern.kind ? json_string(detent_grid_kind_name(pattern.kind)) : NULL);
    json_put(grid, "sectors", pattern.sectors ? json_integer(pattern.sectors) : NULL);
    return set_property(doc, node, "grid", grid);
}

document_node document_active_grid(const document *doc) {
    document_node node = (document_node)json_integer_value(doc->nodes.items[0].item);
    return document_kind_of(doc, node) == DOCUMENT_GRID ? node : 0;
}

bool document_set_active_grid(document *doc, document_node node) {
    return (!node || check_kind(doc, node, DOCUMENT_GRID, "grid")) && change_item(doc, 0, json_integer(node));
}

document_widget document_widget_of(const document *doc, document_node node) {
    const json_t *value = property(doc, node, "widget"), *stretch = json_object_get(value, "stretch");
    double offset[2] = {0}, size[2] = {0};
    json_get_numbers(value, "offset", offset, 2);
    json_get_numbers(value, "size", size, 2);
    return (document_widget){{offset[0], offset[1]},
                             {size[0], size[1]},
                             json_get_number(value, "rotation", 0),
                             json_is_true(json_array_get(stretch, 0)),
                             json_is_true(json_array_get(stretch, 1))};
}

static bool check_widget(document *doc, const document_widget *widget) {
    return isfinite(widget->offset.x + widget->offset.y + widget->size.x + widget->size.y +
                    widget->rotation) ||
           document_fail(&doc->error, "a widget's numbers must be finite");
}

static json_t *widget_value(const document *doc, document_node node, const document_widget *widget) {
    json_t *value = copy_property(doc, node, "widget");
    json_object_update_new(value,
                           json_pack("{s[ff]s[ff]sfs[bb]}", "offset", widget->offset.x, widget->offset.y,
                                     "size", widget->size.x, widget->size.y, "rotation", widget->rotation,
                                     "stretch", widget->stretch_x, widget->stretch_y));
    return value;
}

document_node document_add_widget(document *doc, document_node parent, const char *name,
                                  const document_widget *widget) {
    bool ok = check_widget(doc, widget) && (!parent || check_kind(doc, parent, DOCUMENT_WIDGET, "widget"));
    return ok ? add_with_property(doc, parent, name, "widget", widget_value(doc, 0, widget)) : 0;
}

bool document_set_widget(document *doc, document_node node, const document_widget *widget) {
    return check_kind(doc, node, DOCUMENT_WIDGET, "widget") && check_widget(doc, widget) &&
           set_property(doc, node, "widget", widget_value(doc, node, widget));
}

document_alignment alignment_in(const json_t *data) {
    const char *name = json_string_value(json_object_get(data, "alignment"));
    for (size_t i = 0; name && i < ALIGNMENT_COUNT; i++)
        if (strcmp(name, ALIGNMENTS[i]) == 0)
            return (document_alignment)i;
    return DOCUMENT_ALIGN_DEFAULT;
}

document_alignment document_alignment_of(const document *doc, document_node node) {
    const node_record *record = node_find(doc, node);
    return record ? (document_alignment)record->alignment : DOCUMENT_ALIGN_DEFAULT;
}

bool document_set_alignment(document *doc, document_node node, document_alignment alignment) {
    if ((size_t)alignment >= ALIGNMENT_COUNT)
        return document_fail(&doc->error, "there is no alignment %d", (int)alignment);
    return set_property(doc, node, "alignment", json_from_text(ALIGNMENTS[alignment]));
}

document_sides document_sides_of(const document *doc, document_node node) {
    const char *name = json_string_value(property(doc, node, "sides"));
    for (size_t i = 0; name && i < sizeof SIDES / sizeof *SIDES; i++)
        if (strcmp(name, SIDES[i]) == 0)
            return (document_sides)i;
    return DOCUMENT_BOTH_SIDES;
}

bool document_set_sides(document *doc, document_node node, document_sides sides) {
    if ((size_t)sides >= sizeof SIDES / sizeof *SIDES)
        return document_fail(&doc->error, "there are no sides %d", (int)sides);
    bool ok = set_property(doc, node, "sides", json_from_text(SIDES[sides]));
    for (document_node n = document_next(doc, node, node); ok && n; n = document_next(doc, n, node))
        ok = !node_item(doc, n) || set_property(doc, n, "sides", json_from_text(SIDES[sides]));
    return ok;
}

document_mesh document_proxy(const document *doc, document_node node) {
    return (document_mesh)(json_as_index(property(doc, node, "proxy")) + 1);
}

bool document_set_proxy(document *doc, document_node node, document_mesh mesh) {
    return edit_check_mesh(doc, mesh) && set_property(doc, node, "proxy", edit_mesh_reference(doc, mesh));
}

size_t document_socket_count(const document *doc, document_node node) {
    return json_array_size(property(doc, node, "sockets"));
}

document_socket document_socket_at(const document *doc, document_node node, size_t index) {
    const json_t *value = json_array_get(property(doc, node, "sockets"), index);
    detent_transform pose = pose_read(value);
    return (document_socket){json_get_text(value, "name"), pose.translation, pose.rotation};
}

static json_t *socket_value(const document_socket *socket) {
    detent_vec3 p = socket->position;
    detent_quat q = socket->rotation;
    json_t *value = gltf_named_item(socket->name);
    json_put(value, "translation", json_pack("[fff]", p.x, p.y, p.z));
    json_put(value, "rotation", json_pack("[ffff]", q.x, q.y, q.z, q.w));
    return value;
}

bool document_set_sockets(document *doc, document_node node, const document_socket *sockets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        detent_quat q = sockets[i].rotation;
        if (!vec_finite(sockets[i].position) || !isfinite(q.x + q.y + q.z + q.w))
            return document_fail(&doc->error, "a socket's numbers must be finite");
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, socket_value(&sockets[i]));
    return set_property(doc, node, "sockets", list);
}
