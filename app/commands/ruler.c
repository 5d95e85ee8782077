/* Exact bounds along any three axes. */
#include "commands/parts.h"

#include "document/draw.h"

#include <stdlib.h>

/* The decoded primitives of one mesh. */
typedef struct ruler_mesh {
    document_primitive *parts;
    size_t count;
} ruler_mesh;

/* NULL if memory runs out. */
static const ruler_mesh *read_mesh(ruler *r, document_mesh mesh) {
    if (!r->meshes) {
        r->mesh_count = document_mesh_count(r->doc) + 1;
        r->meshes = list_new(r->mesh_count, sizeof *r->meshes);
    }
    ruler_mesh *read = r->meshes && mesh < r->mesh_count ? &r->meshes[mesh] : NULL;
    if (!read || read->parts)
        return read;
    size_t count = document_primitive_count(r->doc, mesh);
    read->parts = list_new(count, sizeof *read->parts);
    for (size_t i = 0; read->parts && i < count; i++)
        read->count += document_primitive_read(r->doc, mesh, i, &read->parts[read->count]);
    return read->parts ? read : NULL;
}

static detent_vec3 in_frame(const frame *f, detent_vec3 v) {
    return vec_make(vec_dot(v, f->axes[0]), vec_dot(v, f->axes[1]), vec_dot(v, f->axes[2]));
}

/* Whether each axis of a mesh lies along one of the frame's, so that its own box is exact. */
static bool lies_square(const frame *f, const detent_mat4 *world) {
    for (unsigned i = 0; i < 3; i++) {
        detent_vec3 v = in_frame(f, mat_column(world, i));
        double longest = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
        if (fabs(v.x) + fabs(v.y) + fabs(v.z) > longest * (1 + 1e-12))
            return false;
    }
    return true;
}

static void include_drawable(void *user, const document_drawable *drawable) {
    ruler *r = user;
    detent_box own;
    if (!document_mesh_bounds(r->doc, drawable->mesh, &own.min, &own.max))
        return;
    const ruler_mesh *mesh = lies_square(&r->frame, &drawable->world) ? NULL : read_mesh(r, drawable->mesh);
    for (int i = 0; !mesh && i < 8; i++)
        box_include(&r->box, in_frame(&r->frame, detent_mat4_point(drawable->world, box_corner(own, i))));
    for (size_t i = 0; mesh && i < mesh->count; i++)
        for (size_t k = 0; k < mesh->parts[i].vertex_count; k++) {
            detent_vec3 point = detent_mat4_point(drawable->world, vec_at(mesh->parts[i].positions, k));
            box_include(&r->box, in_frame(&r->frame, point));
        }
}

detent_box ruler_measure(ruler *r, const document_node *roots, size_t count) {
    r->box = box_empty();
    for (size_t i = 0; i < count; i++)
        document_each_drawable(r->doc, roots[i], include_drawable, r);
    bool invisible = box_is_empty(r->box);
    for (size_t i = 0; invisible && i < count; i++) {
        detent_mat4 world = document_world(r->doc, roots[i]);
        box_include(&r->box, in_frame(&r->frame, mat_column(&world, 3)));
    }
    return r->box;
}

void ruler_free(ruler *r) {
    for (size_t i = 0; r->meshes && i < r->mesh_count; i++) {
        for (size_t k = 0; k < r->meshes[i].count; k++)
            document_primitive_free(&r->meshes[i].parts[k]);
        free(r->meshes[i].parts);
    }
    free(r->meshes);
    r->meshes = NULL;
}

detent_box measure_once(const session *s, const frame *f, const document_node *roots, size_t count) {
    ruler r = {.doc = s->doc, .frame = *f};
    detent_box box = ruler_measure(&r, document_sorted(s->doc, roots, count), count);
    ruler_free(&r);
    return box;
}
