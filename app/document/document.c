/* A document's life and its state as a whole. */
#include "document/model.h"

#include "document/draw.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

uint64_t next_serial(void) {
    static atomic_uint_least64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}

bool library_ok(document *doc, detent_result result) {
    return result == DETENT_OK || document_fail(&doc->error, "%s", detent_result_message(result));
}

static document_node first_active_grid(const document *doc) {
    for (document_node node = 1; node < doc->nodes.count; node++)
        if (json_is_true(json_get_path(gltf_own_data(node_item(doc, node)), "grid/active")))
            return node;
    return 0;
}

static bool fill(document *doc, const document_progress *progress) {
    node_record top = {.alive = true};
    node_details details = {.transform = detent_transform_identity()};
    doc->fixed_nodes = gltf_indices_are_fixed(doc->file) ? doc->file->original.items[GLTF_NODE] : 0;
    doc->shapes = json_object();
    doc->poses = json_object();
    doc->names = name_table_create();
    if (!doc->names || !doc->shapes || !doc->poses || !LIST_PUSH(doc->details, details) ||
        !LIST_PUSH(doc->nodes, top))
        return document_fail_memory(&doc->error);
    if (!library_ok(doc, detent_scene_create(NULL, &doc->scene)) || !meshes_check_claims(doc, doc->file) ||
        !graft(doc, doc->file->root, NULL, 0, progress))
        return false;
    posing_settle(doc);
    doc->nodes.items[0].item = json_integer(first_active_grid(doc));
    doc->known_meshes = gltf_count(doc->file, GLTF_MESH);
    change_forget(doc);
    return true;
}

document *document_around(gltf_file *file, const document_progress *progress, document_error *error) {
    document *doc = calloc(1, sizeof *doc);
    if (!doc) {
        gltf_destroy(file);
        document_fail_memory(error);
        return NULL;
    }
    doc->file = file;
    doc->serial = doc->revision = doc->version = doc->saved_version = next_serial();
    if (fill(doc, progress))
        return doc;
    *error = doc->error;
    document_destroy(doc);
    return NULL;
}

document *document_create(void) {
    document_error unused;
    gltf_file *file = gltf_create("untitled");
    return file ? document_around(file, NULL, &unused) : NULL;
}

void document_destroy(document *doc) {
    if (!doc)
        return;
    change_forget(doc);
    for (size_t i = 0; i < doc->nodes.count; i++) {
        node_forget_instances(doc, (document_node)i);
        json_decref(doc->nodes.items[i].item);
    }
    for (size_t i = 0; i < doc->models.count; i++) {
        free(doc->models.items[i].path);
        json_decref(doc->models.items[i].root);
        gltf_map_free(&doc->models.items[i].map);
    }
    for (size_t i = 0; i < doc->meshes.count; i++)
        deformation_free(&doc->meshes.items[i].shape);
    detent_scene_destroy(doc->scene);
    gltf_destroy(doc->file);
    name_table_destroy(doc->names);
    json_decref(doc->shapes);
    json_decref(doc->poses);
    free(doc->held_poses.items);
    free(doc->warnings.text.items);
    free(doc->warnings.starts.items);
    free(doc->links.items);
    free(doc->skins.items);
    free(doc->move_start.nodes.items);
    free(doc->followers.items);
    free(doc->sorted);
    free(doc->nodes.items);
    free(doc->details.items);
    free(doc->meshes.items);
    free(doc->models.items);
    free(doc->path);
    free(doc->sidecar);
    free(doc);
}

const char *document_path(const document *doc) {
    return doc->path;
}

bool document_set_recovered(document *doc, const char *path) {
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy)
        return document_fail_memory(&doc->error);
    free(doc->path);
    doc->path = copy;
    doc->saved_version = 0;
    return true;
}

const char *document_last_error(const document *doc) {
    return doc->error.text;
}

detent_scene *document_scene(const document *doc) {
    return doc->scene;
}

uint64_t document_revision(const document *doc) {
    return doc->revision;
}

uint64_t document_serial(const document *doc) {
    return doc->serial;
}
