/* A script's scene, and the objects that it adds. */
#include "script/player.h"

#include "base/list.h"
#include "base/vector.h"
#include "sample/sample.h"

#include <stdlib.h>

#define MESH_KEYS "shape positions triangles polygons terrain voxels"

document *open_scene(player *p, const json_t *json, const char *key) {
    bool sample = read_bool(p, json, "sample", false);
    char *path = read_path(p, json, key);
    document *doc = NULL;
    if (sample && path)
        fail(p, "give \"%s\" or \"sample\", not both", key);
    if (!p->failed) {
        document_fail(&p->error, "out of memory");
        doc = path     ? document_open(path, NULL, &p->error)
              : sample ? sample_level(&p->error)
                       : document_create();
        p->failed = !doc;
    }
    free(path);
    return doc;
}

session_asset read_asset(player *p, const json_t *json, const char *model) {
    session_asset asset = {.model = model,
                           .shape = read_shape(p, json),
                           .name = read_string(p, json, "name"),
                           .copy_of = read_node(p, json, "copy")};
    asset.alignment =
        (document_alignment)read_word(p, json, "alignment", &words_alignment, DOCUMENT_ALIGN_DEFAULT);
    return asset;
}

document_widget read_widget(player *p, const json_t *json, document_widget fallback) {
    json_t *widget = member(json, "widget");
    if (!widget || p->failed)
        return fallback;
    read_keys(p, widget, "offset size rotation stretch", "");
    size_t stretch = (size_t)fallback.stretch_x + 2 * (size_t)fallback.stretch_y;
    stretch = read_word(p, widget, "stretch", &words_stretch, stretch);
    fallback.offset = read_vec2(p, widget, "offset", fallback.offset);
    fallback.size = read_vec2(p, widget, "size", fallback.size);
    fallback.rotation = read_number(p, widget, "rotation", fallback.rotation);
    fallback.stretch_x = stretch & 1;
    fallback.stretch_y = stretch & 2;
    checked(p, "widget", !p->failed);
    return fallback;
}

document_socket *read_sockets(player *p, const json_t *json, size_t *count) {
    const json_t *list = read_list(p, json, "sockets");
    document_socket *sockets = calloc(json_array_size(list) + 1, sizeof *sockets);
    *count = sockets ? json_array_size(list) : 0;
    if (!sockets)
        fail(p, "out of memory");
    for (size_t i = 0; i < *count && !p->failed; i++) {
        json_t *socket = json_array_get(list, i);
        read_keys(p, socket, "name translation rotation", "");
        const char *name = read_string(p, socket, "name");
        detent_transform pose = read_transform(p, socket, detent_transform_identity());
        sockets[i] = (document_socket){name ? name : "", pose.translation, pose.rotation};
        if (p->failed)
            document_fail_in(&p->error, "\"sockets\"[%zu]", i);
    }
    return sockets;
}

static document_node add_instances(player *p, const json_t *json, document_node parent, const char *name,
                                   document_mesh mesh) {
    const json_t *list = read_list(p, json, "instances");
    size_t count = json_array_size(list);
    detent_transform *poses = calloc(count + 1, sizeof *poses);
    if (!poses)
        fail(p, "out of memory");
    if (!mesh || count == 0)
        fail(p, "\"instances\" need a mesh to show, and at least one transform");
    for (size_t i = 0; poses && i < count && !p->failed; i++) {
        read_keys(p, json_array_get(list, i), "translation rotation scale", "");
        poses[i] = read_transform(p, json_array_get(list, i), detent_transform_identity());
        if (p->failed)
            document_fail_in(&p->error, "\"instances\"[%zu]", i);
    }
    document_node node = p->failed ? 0 : document_add_instances(p->doc, parent, name, mesh, poses, count);
    free(poses);
    return node;
}

static document_node add_node(player *p, json_t *json, document_node parent) {
    const char *name = read_string(p, json, "name");
    /* Instances are saved as floats, and a proxy stands in for a mesh in the object's own space. */
    bool movable = !member(json, "instances") && !member(json, "proxy");
    detent_vec3 origin = {0, 0, 0};
    document_mesh mesh = read_mesh(p, json, movable ? &origin : NULL);
    document_widget widget = read_widget(p, json, (document_widget){.size = {100, 100}});
    detent_vec3 spacing = read_spacing(p, json, "grid");
    if (member(json, "instances"))
        return add_instances(p, json, parent, name, mesh);
    if (!p->failed && vec_length(origin) > 0) {
        document_node node = document_add(p->doc, parent, name, 0);
        return node && document_add_carrier(p->doc, node, mesh, origin) ? node : 0;
    }
    char *model = read_path(p, json, "model");
    document_node node = p->failed ? 0
                         : model   ? document_add_model(p->doc, parent, name ? name : "", model, NULL)
                         : member(json, "widget") ? document_add_widget(p->doc, parent, name, &widget)
                         : member(json, "grid")   ? document_add_grid(p->doc, parent, name, spacing)
                                                  : document_add(p->doc, parent, name, mesh);
    free(model);
    return node;
}

static bool set_pose(player *p, const json_t *json, document_node node) {
    detent_transform pose = read_transform(p, json, detent_transform_identity());
    if (!member(json, "widget"))
        return !p->failed && did_document(p, document_set_transform(p->doc, node, &pose));
    bool posed = member(json, "translation") || member(json, "rotation") || member(json, "scale");
    return !posed || fail(p, "a widget has its offset, size and rotation inside \"widget\"");
}

static void set_proxy(player *p, json_t *proxy, document_node node) {
    read_keys(p, proxy, MESH_KEYS, "");
    document_mesh mesh = read_mesh(p, proxy, NULL);
    if (checked(p, "proxy", !p->failed))
        did_document(p, document_set_proxy(p->doc, node, mesh));
}

static void set_properties(player *p, const json_t *json, document_node node) {
    size_t count = 0;
    document_socket *sockets = read_sockets(p, json, &count);
    size_t alignment = read_word(p, json, "alignment", &words_alignment, DOCUMENT_ALIGN_DEFAULT);
    if (!p->failed && count > 0)
        did_document(p, document_set_sockets(p->doc, node, sockets, count));
    free(sockets);
    if (!p->failed && alignment != DOCUMENT_ALIGN_DEFAULT)
        did_document(p, document_set_alignment(p->doc, node, (document_alignment)alignment));
    size_t sides = read_word(p, json, "sides", &words_sides, DOCUMENT_BOTH_SIDES);
    if (!p->failed && member(json, "sides"))
        did_document(p, document_set_sides(p->doc, node, (document_sides)sides));
    if (read_bool(p, json, "hidden", false))
        did_document(p, document_set_hidden(p->doc, node, true));
    if (!read_bool(p, json, "snap_target", true))
        did_document(p, document_set_snap_target(p->doc, node, false));
    if (!p->failed && member(json, "proxy"))
        set_proxy(p, member(json, "proxy"), node);
}

static document_node add_below(player *p, json_t *json, document_node parent) {
    if (!read_keys(p, json,
                   "name parent translation rotation scale hidden snap_target " MESH_KEYS
                   " model widget grid instances sockets alignment proxy sides",
                   ""))
        return 0;
    document_node node = add_node(p, json, parent);
    if (did_document(p, node != 0) && set_pose(p, json, node))
        set_properties(p, json, node);
    return p->failed ? 0 : node;
}

document_node add_object(player *p, json_t *json) {
    return add_below(p, json, read_node(p, json, "parent"));
}

static bool failed_in_object(player *p, const json_t *objects, size_t index) {
    const char *name = json_string_value(member(json_array_get(objects, index), "name"));
    return name ? document_fail_in(&p->error, "object %zu (\"%.100s\")", index, name)
                : document_fail_in(&p->error, "object %zu", index);
}

/* An object that was listed before its parent, and waits at the top level. */
typedef struct orphan {
    size_t index,
        level; /* Its level is how many orphans will be above it, and 1 more; 0 until that is known. */
    document_node node;
    struct orphan *above, *below; /* The nearest orphan that will be above it, and the way back down. */
} orphan;

typedef LIST(orphan) orphan_list;

/* A parent that is given by its place in the scene may be another after each adoption, so it has no say. */
static bool link_orphans(player *p, const json_t *objects, const orphan_list *list) {
    LIST(size_t) holders = {0}; /* By node: its orphan plus 1, or 0. */
    bool done = true;
    for (size_t i = 0; done && i < list->count; i++) {
        document_node top = list->items[i].node;
        for (document_node n = top; done && n; n = document_next(p->doc, n, top)) {
            while (done && holders.count <= n)
                done = LIST_PUSH(holders, 0);
            if (done)
                holders.items[n] = i + 1;
        }
    }
    for (size_t i = 0; done && i < list->count; i++) {
        const json_t *parent = member(json_array_get(objects, list->items[i].index), "parent");
        document_node node = json_is_string(parent) ? find_node(p, parent) : 0;
        list->items[i].above =
            node < holders.count && holders.items[node] ? &list->items[holders.items[node] - 1] : NULL;
    }
    free(holders.items);
    return done || fail(p, "out of memory");
}

/* A cycle ends the climb too, and is refused later. */
static void find_level(orphan *start) {
    orphan *top = start;
    if (start->level)
        return;
    for (top->level = 1; top->above && !top->above->level; top = top->above) {
        top->above->below = top;
        top->above->level = 1;
    }
    for (; top; top = top->below)
        top->level = top->above ? top->above->level + 1 : 1;
}

static int compare_orphans(const void *a, const void *b) {
    const orphan *x = a, *y = b;
    if (x->level != y->level)
        return x->level < y->level ? -1 : 1;
    return (x->index > y->index) - (x->index < y->index);
}

/* From the top down, so that no subtree is moved twice, and siblings stay in the order of the list. */
static bool adopt_late(player *p, const json_t *objects, const orphan_list *list) {
    if (!link_orphans(p, objects, list))
        return false;
    for (size_t i = 0; i < list->count; i++)
        find_level(&list->items[i]);
    qsort(list->items, list->count, sizeof *list->items, compare_orphans);
    for (size_t i = 0; i < list->count; i++) {
        document_node parent = read_node(p, json_array_get(objects, list->items[i].index), "parent");
        if (p->failed || !did_document(p, document_attach(p->doc, list->items[i].node, parent)))
            return failed_in_object(p, objects, list->items[i].index);
    }
    return true;
}

static bool add_all(player *p, const json_t *objects, orphan_list *orphans) {
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *json = json_array_get(objects, i);
        document_node parent = find_node(p, member(json, "parent")), node = add_below(p, json, parent);
        if (!node)
            return failed_in_object(p, objects, i);
        if (!parent && member(json, "parent") && !LIST_PUSH(*orphans, ((orphan){.index = i, .node = node})))
            return fail(p, "out of memory");
    }
    return !orphans->count || adopt_late(p, objects, orphans);
}

/* A parent may be listed after its child. */
bool add_objects(player *p, const json_t *objects) {
    orphan_list orphans = {0};
    bool done = add_all(p, objects, &orphans);
    free(orphans.items);
    return done;
}
