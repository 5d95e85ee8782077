/* A picked face in the world, and the meshes that a drag makes of it. */
#include "document/model.h"

#include "base/points.h"
#include "modeling/face.h"

#include <stdlib.h>

typedef struct extrusion {
    document_face face; /* First, since callers hold a pointer to it. */
    document_mesh mesh;
    mesh_face local;
    detent_mat4 to_local;
    detent_vec3 *outline;

    /* Of the last result: the change that it was made in, that change's length, and the file around it. */
    uint64_t made_in;
    size_t steps;
    gltf_extent before, after;
} extrusion;

static bool choose_faces(document *doc, extrusion *e, uint32_t primitive_number) {
    detent_mesh handle = mesh_find(doc, e->mesh)->handle;
    size_t count = 0;
    if (!library_ok(doc, detent_mesh_face(doc->scene, handle, primitive_number, NULL, 0, &count)))
        return false;
    uint32_t *numbers = list_new(count, sizeof *numbers);
    if (!numbers)
        return document_fail_memory(&doc->error);
    bool ok =
        library_ok(doc, detent_mesh_face(doc->scene, handle, primitive_number, numbers, count, &count)) &&
        (e->local.parts ? face_choose(&e->local, numbers, count, &doc->error)
                        : face_read(doc->file, e->mesh - 1, numbers, count, &e->local, &doc->error));
    free(numbers);
    return ok;
}

static bool describe_in_world(document *doc, extrusion *e) {
    detent_mat4 world = document_world(doc, e->face.node);
    if (detent_mat4_invert(world, &e->to_local) != DETENT_OK)
        return document_fail(&doc->error, "\"%s\" is scaled to nothing", document_name(doc, e->face.node));
    e->face.outline = e->outline = list_new(e->local.border.count, 2 * sizeof *e->outline);
    if (!e->outline)
        return document_fail_memory(&doc->error);
    e->face.edge_count = e->local.border.count;
    for (size_t i = 0; i < e->local.border.count; i++) {
        e->outline[2 * i] = detent_mat4_point(world, e->local.border.items[i].low);
        e->outline[2 * i + 1] = detent_mat4_point(world, e->local.border.items[i].high);
    }
    const double *m = e->to_local.m;
    detent_vec3 n = e->local.normal;
    e->face.normal =
        vec_unit((detent_vec3){m[0] * n.x + m[1] * n.y + m[2] * n.z, m[4] * n.x + m[5] * n.y + m[6] * n.z,
                               m[8] * n.x + m[9] * n.y + m[10] * n.z});
    e->face.center = detent_mat4_point(world, e->local.center);
    e->to_local.m[12] = e->to_local.m[13] = e->to_local.m[14] = 0;
    return true;
}

static bool check_extrudable(document *doc, document_node node) {
    if (!edit_check_node(doc, node))
        return false;
    if (document_kind_of(doc, node) != DOCUMENT_MESH)
        return document_fail(&doc->error,
                             "only an ordinary mesh can be extruded, not terrain, voxels or instances");
    if (doc->details.items[node].posed)
        return document_fail(&doc->error,
                             "\"%s\" is shaped by its skin or morph weights, so it cannot be extruded",
                             document_name(doc, node));
    return !document_proxy(doc, node) ||
           document_fail(&doc->error, "\"%s\" snaps by a proxy; remove that to extrude it",
                         document_name(doc, node));
}

document_face *document_face_create(document *doc, document_node node, uint32_t primitive_number) {
    if (!check_extrudable(doc, node))
        return NULL;
    extrusion *e = calloc(1, sizeof *e);
    if (!e) {
        document_fail_memory(&doc->error);
        return NULL;
    }
    e->face.node = node;
    e->mesh = document_mesh_of(doc, node);
    if (choose_faces(doc, e, primitive_number) && describe_in_world(doc, e))
        return &e->face;
    document_face_destroy(&e->face);
    return NULL;
}

bool document_face_choose(document *doc, document_face *face, uint32_t primitive_number) {
    extrusion *e = (extrusion *)face;
    free(e->outline);
    e->outline = NULL;
    return choose_faces(doc, e, primitive_number) && describe_in_world(doc, e);
}

void document_face_destroy(document_face *face) {
    extrusion *e = (extrusion *)face;
    if (!e)
        return;
    face_free(&e->local);
    free(e->outline);
    free(e);
}

static document_mesh make_extruded(document *doc, const extrusion *e, detent_vec3 offset) {
    json_t *item = face_extrude(doc->file, &e->local, offset, &doc->error);
    if (!item)
        return 0;
    document_mesh mesh = (document_mesh)(gltf_append(doc->file, GLTF_MESH, item) + 1);
    return (mesh || document_fail_memory(&doc->error)) && mesh_load(doc, mesh) ? mesh : 0;
}

static bool show_mesh(document *doc, document_node node, document_mesh mesh) {
    json_t *item = json_copy(node_item(doc, node));
    json_put(item, "mesh", json_from_index(mesh - 1));
    return change_item(doc, node, item);
}

/* A drag makes a mesh on every update. The one before can go unless something else may have seen it. */
static void drop_last_result(document *doc, extrusion *e) {
    gltf_extent now = gltf_measure(doc->file);
    bool unseen = e->made_in == doc->open.to && e->steps == doc->open.steps.count &&
                  same_bits(&now, &e->after, sizeof now) &&
                  now.items[GLTF_MESH] == e->before.items[GLTF_MESH] + 1;
    for (gltf_kind kind = 0; kind < GLTF_KINDS; kind++)
        unseen = unseen && doc->file->indexed.items[kind] <= e->before.items[kind];
    if (unseen) {
        mesh_unload_last(doc);
        gltf_truncate(doc->file, &e->before);
    }
    e->made_in = 0;
}

bool document_extrude(document *doc, document_face *face, detent_vec3 offset) {
    extrusion *e = (extrusion *)face;
    detent_vec3 local = detent_mat4_point(e->to_local, offset);
    if (!vec_finite(local))
        return document_fail(&doc->error, "an extrusion's offset must be finite");
    if (!edit_check_node(doc, face->node) || !show_mesh(doc, face->node, e->mesh))
        return false;
    drop_last_result(doc, e);
    if (vec_dot(local, local) == 0)
        return true;
    e->before = gltf_measure(doc->file);
    document_mesh mesh = make_extruded(doc, e, local);
    if (!mesh || !show_mesh(doc, face->node, mesh))
        return false;
    e->after = gltf_measure(doc->file);
    e->made_in = doc->open.to;
    e->steps = doc->open.steps.count;
    return true;
}
