/* Extruding a face: a drag of one point of the host's own, along the face's normal. */
#include "session/internal.h"

void extrude_forget(session *s) {
    document_face_destroy(s->extrusion.face);
    s->extrusion = (extrusion){0};
}

/* Finding a flat region may take long, so the face is kept while the pointer stays on one primitive. */
static bool pick_face(session *s, detent_vec3 *point) {
    detent_ray_hit hit;
    extrusion *held = &s->extrusion;
    document_node node = pick_surface(s, &hit) ? document_node_of(s->doc, hit.object) : 0;
    *point = hit.point;
    if (held->face && held->face->node == node && held->revision == document_revision(s->doc) &&
        (held->primitive == hit.primitive || document_face_choose(s->doc, held->face, hit.primitive))) {
        held->primitive = hit.primitive;
        return true;
    }
    extrude_forget(s);
    if (document_kind_of(s->doc, node) == DOCUMENT_MESH && !session_is_locked(s, node))
        *held = (extrusion){.face = document_face_create(s->doc, node, hit.primitive),
                            .primitive = hit.primitive,
                            .revision = document_revision(s->doc)};
    return held->face != NULL;
}

void extrude_hover(session *s) {
    detent_vec3 point;
    if (s->tool.tool == SESSION_TOOL_EXTRUDE)
        pick_face(s, &point);
    else
        extrude_forget(s);
}

/* The mesh is no target, because its face would snap to the sides that follow it. */
bool extrude_begin(session *s, bool locked) {
    detent_vec3 point;
    if (!pick_face(s, &point))
        return document_fail(&s->error, "point at a face of a mesh to extrude it");
    const document_face *face = s->extrusion.face;
    detent_grid_desc plane = DETENT_DESC(detent_grid_desc, .transform = detent_transform_identity());
    detent_object self = document_object(s->doc, face->node);
    detent_filter others = DETENT_DESC(detent_filter, .ignore = &self, .ignore_count = 1);
    detent_drag_desc desc =
        DETENT_DESC(detent_drag_desc, .constraint = DETENT_AXIS_Y, .space = DETENT_LOCAL, .locked = locked,
                    .point = &point, .frame = &plane.transform.rotation, .filter = &others);
    return check_library(s, detent_grid_lay_on(&plane, point, face->normal)) &&
           gesture_describe(s, s->pointer, &desc) &&
           gesture_started(s, GESTURE_EXTRUDE, detent_drag_begin(s->context, &desc));
}

bool extrude_apply(session *s) {
    detent_drag_status status = DETENT_INIT(detent_drag_status);
    if (!check_library(s, detent_drag_get_status(s->context, &status)))
        return false;
    detent_vec3 from = s->extrusion.offset, to = status.translation;
    if (from.x == to.x && from.y == to.y && from.z == to.z)
        return true;
    if (!check_document(s, document_extrude(s->doc, s->extrusion.face, to)))
        return false;
    s->extrusion.offset = to;
    return true;
}

bool session_begin_extrude(session *s, bool locked) {
    session_event event = {.kind = SESSION_BEGIN_EXTRUDE, .flag = locked};
    return call_enter(s, &event) && call_leave(s, extrude_begin(s, locked));
}

const document_face *session_face(const session *s) {
    return s->extrusion.face;
}
