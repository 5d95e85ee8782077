/* Bounds and totals of a scene. */
#include "document/draw.h"
#include "document/model.h"
#include "document/points.h"

#include <stdlib.h>

typedef struct survey {
    const document *doc;
    bool targets_only;
    detent_box bounds;
} survey;

/* The library's exact bounds take in a whole subtree, and a proxy in place of its mesh. Where either would
 * be wrong, the mesh's own box stands in. */
static void include_drawable(void *user, const document_drawable *drawable) {
    survey *s = user;
    detent_box box = mesh_find(s->doc, drawable->mesh)->bounds, turned = box_empty(), grown = s->bounds;
    if ((s->targets_only && !drawable->snap_target) || box_is_empty(box))
        return;
    for (int corner = 0; corner < 8; corner++)
        box_include(&turned, detent_mat4_point(drawable->world, box_corner(box, corner)));
    box_include(&grown, turned.min);
    box_include(&grown, turned.max);
    if (same_bits(&grown, &s->bounds, sizeof grown))
        return;
    detent_object object = document_object(s->doc, drawable->node);
    bool plain = !document_first_child(s->doc, drawable->node) && !document_proxy(s->doc, drawable->node);
    if (!plain || detent_objects_bounds(s->doc->scene, &object, 1, &box) != DETENT_OK || box_is_empty(box))
        box = turned;
    box_include(&s->bounds, box.min);
    box_include(&s->bounds, box.max);
}

bool document_bounds(const document *doc, document_node root, bool targets_only, detent_vec3 *min,
                     detent_vec3 *max) {
    survey s = {doc, targets_only, box_empty()};
    document_each_drawable(doc, root, include_drawable, &s);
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
            ok = library_ok(doc, detent_mesh_count(doc->scene, mesh->handle, info));
        }
        totals->objects++;
        totals->vertices += info->vertices;
        totals->edges += info->edges;
        totals->triangles += info->triangles;
    }
    free(infos);
    return ok;
}
