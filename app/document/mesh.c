/* Meshes, from the file into the snap scene. */
#include "document/model.h"

#include "base/capacity.h"
#include "base/points.h"
#include "gltf/primitive.h"
#include "modeling/volume.h"

#include <stdlib.h>

static uint64_t claim_of(const gltf_file *file, size_t mesh) {
    const json_t *items = primitives_of(file, mesh);
    uint64_t claim = 0;
    for (size_t i = 0; i < json_array_size(items); i++)
        claim += primitive_claim(file, json_array_get(items, i));
    return claim;
}

/* Those of deleted and undone nodes, and of earlier extrusions. An undo or a redo loads them again. Where
 * indices are fixed, a save keeps the file's own, so they go on counting. */
static void unload_unused(document *doc) {
    size_t count = doc->meshes.count;
    bool *used = list_new(count + 1, sizeof *used);
    for (document_node node = 1; used && node < doc->nodes.count; node++) {
        size_t own = json_get_index(node_item(doc, node), "mesh") + 1, proxy = document_proxy(doc, node);
        used[own <= count ? own : 0] = true;
        used[proxy <= count ? proxy : 0] = true;
    }
    size_t fixed = gltf_indices_are_fixed(doc->file) ? doc->file->original.items[GLTF_MESH] : 0;
    for (document_mesh mesh = (document_mesh)fixed + 1; used && mesh <= count; mesh++)
        if (!used[mesh] && !doc->meshes.items[mesh - 1].source)
            mesh_unload(doc, mesh);
    free(used);
}

static void note_use(const document *doc, const json_t *item, bool *used) {
    size_t indices[] = {json_get_index(item, "mesh"), json_get_index(gltf_own_data(item), "proxy")};
    for (size_t i = 0; i < 2; i++)
        if (indices[i] >= doc->known_meshes && indices[i] < doc->undone_meshes)
            used[indices[i] - doc->known_meshes] = true;
}

/* They came after the present version, so only the nodes of the open change can have taken them up again. */
void meshes_unload_undone(document *doc) {
    size_t first = doc->known_meshes, end = doc->undone_meshes;
    bool *used = first < end ? list_new(end - first, sizeof *used) : NULL;
    for (size_t i = 0; used && i < doc->open.steps.count; i++)
        note_use(doc, doc->nodes.items[doc->open.steps.items[i].node].item, used);
    for (size_t index = first; used && index < end && index < doc->meshes.count; index++)
        if (!used[index - first] && !doc->meshes.items[index].source)
            mesh_unload(doc, (document_mesh)index + 1);
    free(used);
}

static bool make_room(document *doc, uint64_t claim) {
    if (doc->elements + claim > LIMIT_ELEMENTS)
        unload_unused(doc);
    unsigned long long total = doc->elements + claim;
    return total <= LIMIT_ELEMENTS ||
           document_fail(&doc->error, "its meshes claim %llu triangles, more than the limit of %llu", total,
                         LIMIT_ELEMENTS);
}

bool meshes_check_claims(document *doc, const gltf_file *file) {
    uint64_t claim = 0;
    for (size_t mesh = 0; mesh < gltf_count(file, GLTF_MESH); mesh++)
        claim += claim_of(file, mesh);
    return make_room(doc, claim);
}

const mesh_record *mesh_find(const document *doc, document_mesh mesh) {
    return mesh && mesh <= doc->meshes.count && doc->meshes.items[mesh - 1].serial
               ? &doc->meshes.items[mesh - 1]
               : NULL;
}

static detent_mesh_desc describe(const primitive *part) {
    static const detent_topology topologies[] = {DETENT_POINTS, DETENT_POINTS, DETENT_LINES,
                                                 DETENT_TRIANGLES};
    return DETENT_DESC(detent_mesh_desc,
                       .topology = part->polygon_sizes.count ? DETENT_POLYGONS : topologies[part->topology],
                       .positions = part->positions, .vertex_count = part->rows.count,
                       .indices = part->indices.items, .index_count = part->indices.count,
                       .polygon_sizes = part->polygon_sizes.items,
                       .polygon_count = part->polygon_sizes.count);
}

static bool read_parts(document *doc, size_t mesh, primitive *parts, mesh_record *record) {
    const json_t *items = primitives_of(doc->file, mesh);
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (!primitive_read(doc->file, json_array_get(items, i), &parts[i], &doc->error))
            return document_fail_in(&doc->error, "primitives[%zu]", i);
        deform(doc->file, json_array_get(items, i), &record->shape, parts[i].rows, parts[i].positions, NULL);
        primitive_restore_polygons(json_array_get(items, i), &parts[i]);
        for (size_t k = 0; k < parts[i].indices.count; k++)
            box_include(&record->bounds, vec_at(parts[i].positions, parts[i].indices.items[k]));
    }
    return true;
}

static void release_part(void *user) {
    primitive_free(user);
    free(user);
}

/* Hands the decoded arrays over to the library, which spares a large mesh one more copy. */
static bool lend_part(document *doc, primitive *part, mesh_record *record) {
    detent_mesh_desc desc = describe(part);
    primitive *lent = desc.user = malloc(sizeof *lent);
    if (!lent)
        return document_fail_memory(&doc->error);
    *lent = *part;
    *part = (primitive){0};
    desc.borrow = true;
    desc.release = release_part;
    if (library_ok(doc, detent_mesh_add(doc->scene, &desc, &record->handle)))
        return true;
    release_part(lent);
    return false;
}

static bool add_parts(document *doc, primitive *parts, size_t count, mesh_record *record) {
    if (count == 1 && parts->indices.count && !parts->polygon_sizes.count)
        return lend_part(doc, parts, record);
    detent_mesh_desc *descs = list_new(count, sizeof *descs);
    if (!descs)
        return document_fail_memory(&doc->error);
    const detent_mesh_desc *first = NULL;
    for (size_t i = count; i--;)
        if (parts[i].indices.count) {
            descs[i] = describe(&parts[i]);
            descs[i].next = first;
            first = &descs[i];
        }
    bool ok = !first || library_ok(doc, detent_mesh_add(doc->scene, first, &record->handle));
    free(descs);
    return ok;
}

static bool boxes_agree(detent_box a, detent_box b) {
    detent_vec3 size = vec_sub(a.max, a.min), low = vec_sub(a.min, b.min), high = vec_sub(a.max, b.max);
    return !box_is_empty(a) && vec_dot(low, low) + vec_dot(high, high) <= 1e-10 * vec_dot(size, size);
}

/* If another program has reshaped the mesh and left our extras on it, the mesh is what counts. */
static bool add_volume(document *doc, size_t mesh, mesh_record *record) {
    const json_t *data = gltf_own_data(gltf_item(doc->file, GLTF_MESH, mesh));
    const json_t *terrain = json_object_get(data, "terrain");
    volume read = {0};
    bool ok =
        (terrain ? terrain_read(terrain, &read) : voxels_read(json_object_get(data, "voxels"), &read)) &&
        boxes_agree(record->bounds, read.bounds) &&
        detent_mesh_add(doc->scene, &read.desc, &record->handle) == DETENT_OK;
    if (ok)
        record->kind = terrain ? DOCUMENT_TERRAIN : DOCUMENT_VOXELS;
    free(read.memory);
    return ok;
}

bool mesh_load(document *doc, document_mesh mesh) {
    if (mesh_find(doc, mesh))
        return true;
    while (doc->meshes.count < mesh)
        if (!LIST_PUSH(doc->meshes, (mesh_record){0}))
            return document_fail_memory(&doc->error);
    size_t index = mesh - 1, count = json_array_size(primitives_of(doc->file, index));
    uint64_t claim = claim_of(doc->file, index);
    primitive *parts = list_new(count, sizeof *parts);
    if (!parts)
        return document_fail_memory(&doc->error);
    mesh_record record = doc->meshes.items[index];
    record.serial = next_serial();
    record.bounds = box_empty();
    record.kind = DOCUMENT_MESH;
    bool ok = make_room(doc, claim) && read_parts(doc, index, parts, &record) &&
              (add_volume(doc, index, &record) || add_parts(doc, parts, count, &record));
    for (size_t i = 0; i < count; i++)
        primitive_free(&parts[i]);
    free(parts);
    if (!ok)
        return document_fail_in(&doc->error, "meshes[%zu]", index);
    doc->meshes.items[index] = record;
    doc->elements += claim;
    return true;
}

void mesh_unload(document *doc, document_mesh mesh) {
    if (!mesh_find(doc, mesh))
        return;
    mesh_record *record = &doc->meshes.items[mesh - 1];
    (void)detent_mesh_remove(doc->scene, record->handle);
    record->handle = (detent_mesh){0};
    record->serial = 0;
    doc->elements -= claim_of(doc->file, mesh - 1);
}

void mesh_unload_last(document *doc) {
    mesh_unload(doc, (document_mesh)doc->meshes.count);
    doc->meshes.count--;
}
