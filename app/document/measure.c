/* Bounds and totals of a scene. */
#include "base/points.h"
#include "document/draw.h"
#include "document/model.h"

#include <stdlib.h>

typedef struct survey {
    const document *doc;
    detent_box bounds;
} survey;

static void include_subtree(survey *s, document_node node) {
    detent_object object = document_object(s->doc, node);
    detent_box box;
    if (detent_objects_bounds(s->doc->scene, &object, 1, &box) == DETENT_OK && !box_is_empty(box)) {
        box_include(&s->bounds, box.min);
        box_include(&s->bounds, box.max);
    }
}

/* The library's exact bounds take in a whole subtree, targets or not, so for a mesh with children its own
 * box stands in. */
static void include_target(void *user, const document_drawable *drawable) {
    survey *s = user;
    detent_box box = mesh_find(s->doc, drawable->mesh)->bounds, grown = s->bounds;
    if (!drawable->snap_target || box_is_empty(box))
        return;
    for (int corner = 0; corner < 8; corner++)
        box_include(&grown, detent_mat4_point(drawable->world, box_corner(box, corner)));
    if (document_first_child(s->doc, drawable->node))
        s->bounds = grown;
    else if (!same_bits(&grown, &s->bounds, sizeof grown))
        include_subtree(s, drawable->node);
}

bool document_bounds(const document *doc, document_node root, bool targets_only, detent_vec3 *min,
                     detent_vec3 *max) {
    survey s = {doc, box_empty()};
    if (targets_only)
        document_each_drawable(doc, root, include_target, &s);
    else if (root)
        include_subtree(&s, root);
    else
        for (document_node top = document_first_child(doc, 0); top; top = document_next_sibling(doc, top))
            include_subtree(&s, top);
    if (box_is_empty(s.bounds))
        return false;
    *min = s.bounds.min;
    *max = s.bounds.max;
    return true;
}

bool document_count(document *doc, document_totals *totals) {
    detent_mesh_info *infos = list_new(doc->meshes.count + 1, sizeof *infos);
    if (!infos)
        return document_fail_memory(&doc->error);
    bool ok = true;
    *totals = (document_totals){0};
    for (document_node node = document_next(doc, 0, 0); ok && node; node = document_next(doc, node, 0)) {
        const mesh_record *mesh = mesh_find(doc, document_mesh_of(doc, node));
        detent_mesh_info *info = &infos[document_mesh_of(doc, node)];
        if (mesh && mesh->handle.id && !info->size) {
            *info = DETENT_INIT(detent_mesh_info);
            ok = library_ok(doc, detent_mesh_measure(doc->scene, mesh->handle, info));
        }
        totals->objects++;
        totals->vertices += info->vertices;
        totals->edges += info->edges;
        totals->triangles += info->triangles;
    }
    free(infos);
    return ok;
}
