/* A stage from a model file: the triangles of its snap targets. */
#include "document/draw.h"
#include "stage.h"

#include <stdio.h>
#include <string.h>

static void append_primitive(oracle_mesh *mesh, const document_primitive *part) {
    mesh->positions =
        must_grow(mesh->positions, mesh->vertex_count + part->vertex_count + 1, 3 * sizeof(float));
    mesh->indices = must_grow(mesh->indices, 3 * mesh->triangle_count + part->index_count, sizeof(uint32_t));
    memcpy(mesh->positions + 3 * mesh->vertex_count, part->positions, part->vertex_count * 3 * sizeof(float));
    for (size_t i = 0; i < part->index_count; i++) {
        mesh->indices[3 * mesh->triangle_count + i] = (uint32_t)mesh->vertex_count + part->indices[i];
    }
    mesh->vertex_count += part->vertex_count;
    mesh->triangle_count += part->index_count / 3;
}

static oracle_mesh read_mesh(const document *doc, document_mesh number) {
    oracle_mesh mesh = mesh_allocate(0, 0);
    for (size_t i = 0; i < document_primitive_count(doc, number); i++) {
        document_primitive part;
        MUST(document_primitive_read(doc, number, i, &part) ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
        if (part.topology == DOCUMENT_TRIANGLES && part.index_count > 0) {
            append_primitive(&mesh, &part);
        }
        document_primitive_free(&part);
    }
    oracle_mesh_measure(&mesh);
    return mesh;
}

static void add_body(void *user, const document_drawable *drawable) {
    stage *s = user;
    const oracle_mesh *mesh = &s->set.meshes[drawable->mesh - 1];
    if (drawable->snap_target && !dt_box_is_empty(mesh->box)) {
        s->set.bodies = must_grow(s->set.bodies, s->set.body_count + 1, sizeof *s->set.bodies);
        s->set.bodies[s->set.body_count++] = (oracle_body){mesh, drawable->world};
    }
}

stage *stage_of_model(const char *path) {
    document_error error;
    document *doc = document_open(path, NULL, &error);
    if (!doc) {
        fprintf(stderr, "detent-bench: %s\n", error.text);
        return NULL;
    }
    stage *s = must_allocate(1, sizeof *s);
    s->set.name = path;
    s->set.meshes = must_allocate(document_mesh_count(doc), sizeof *s->set.meshes);
    for (; s->set.mesh_count < document_mesh_count(doc); s->set.mesh_count++) {
        s->set.meshes[s->set.mesh_count] = read_mesh(doc, (document_mesh)s->set.mesh_count + 1);
    }
    document_each_drawable(doc, 0, add_body, s);
    document_destroy(doc);
    if (s->set.body_count == 0 || !stage_finish(s)) {
        fprintf(stderr, "detent-bench: %s: too little of it is on screen to measure\n", path);
        stage_destroy(s);
        return NULL;
    }
    return s;
}
