/* Whether a candidate is left by its object's `sides`, and by a filter that ignores some vertices. */
#include "probe/search.h"
#include "topology/survey.h"

/* Of an edited mesh, a face of more triangles than this offers no centre. */
#define LARGEST_EDITED_FACE 256u

/* What is seen edge-on, but for the rounding of a host's float matrices, is not turned away. */
bool detent__is_turned_away(const dt_view *view, const dt_object *object, const detent_vec3 at[3]) {
    detent_vec3 sight =
        view->orthographic ? view->forward : dt_sub(dt_affine_point(&object->world, at[0]), view->eye);
    sight = dt_sight_in_object(object, sight);
    detent_vec3 normal = dt_triangle_cross(at);
    return dt_dot(normal, sight) * object->side > 1e-6 * dt_largest(normal) * dt_largest(sight);
}

static unsigned ignored_corners(const dt_probe *probe, uint32_t object, uint32_t triangle) {
    return detent__ignored_corners(probe->scene, probe->answering, object, dt_probed_mesh(probe, object),
                                   triangle);
}

static bool has_triangle(const uint32_t *triangles, uint32_t count, uint32_t triangle) {
    while (count > 0 && triangles[count - 1] != triangle) {
        count--;
    }
    return count > 0;
}

static bool polygon_is_still(const dt_probe *probe, uint32_t object, uint32_t piece) {
    const dt_soup *soup = &dt_probed_mesh(probe, object)->tree.soup;
    uint32_t source = dt_soup_source(soup, piece);
    while (piece > 0 && dt_soup_source(soup, piece - 1) == source) {
        piece--;
    }
    for (; piece < soup->count && dt_soup_source(soup, piece) == source; piece++) {
        if (ignored_corners(probe, object, piece)) {
            return false;
        }
    }
    return true;
}

/* Whether the face of a triangle has no ignored vertex. */
static bool face_is_still(const dt_probe *probe, uint32_t object, uint32_t triangle) {
    dt_lookup lookup = {.mesh = dt_probed_mesh(probe, object)};
    if (dt_soup_traits(&lookup.mesh->tree.soup, triangle)) {
        return polygon_is_still(probe, object, triangle);
    }
    uint32_t face[LARGEST_EDITED_FACE + 3] = {triangle};
    for (uint32_t done = 0, count = 1; done < count; done++) {
        if (count > LARGEST_EDITED_FACE || ignored_corners(probe, object, face[done])) {
            return false;
        }
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t across = detent__across(&lookup, 3 * face[done] + k);
            if (across < DT_ACROSS_NOTHING && !has_triangle(face, count, across / 3)) {
                face[count++] = across / 3;
            }
        }
    }
    return true;
}

static bool are_still(const dt_probe *probe, uint32_t object, const uint32_t *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (detent__vertex_is_ignored(probe->scene, probe->answering, object, dt_probed_mesh(probe, object),
                                      vertices[i])) {
            return false;
        }
    }
    return true;
}

/* Whether a candidate of an edited mesh stays where it is while the ignored vertices move. */
static bool is_still(const dt_search *search, const dt_candidate *candidate, uint32_t triangle) {
    const dt_probe *probe = search->probe;
    if (search->element == DETENT_ELEMENT_BOUNDS) {
        return false;
    }
    if (search->element == DETENT_ELEMENT_FACE_CENTER) {
        return face_is_still(probe, candidate->object, triangle);
    }
    if (candidate->mark && search->element == DETENT_ELEMENT_EDGE_CENTER) {
        return are_still(probe, candidate->object, ((const dt_run_mark *)candidate->mark)->ends, 2);
    }
    if (candidate->mark) {
        const dt_arc *arc = (const dt_arc *)candidate->mark;
        return are_still(probe, candidate->object, arc->vertices, arc->count + 1);
    }
    unsigned corners = 7;
    if (search->element == DETENT_ELEMENT_VERTEX && candidate->part < DT_OUTLINE_PART) {
        corners = 1u << candidate->part;
    } else if (search->element == DETENT_ELEMENT_INTERSECTION ||
               ((search->element & DT_EDGE_ELEMENTS) && candidate->part < DT_OUTLINE_PART)) {
        corners = 1u << candidate->part % 4 | 1u << (candidate->part % 4 + 1) % 3;
    }
    return !(corners & ignored_corners(probe, candidate->object, triangle));
}

static bool is_turned(const dt_probe *probe, uint32_t object, uint32_t number) {
    dt_triangle triangle;
    dt_soup_triangle(&dt_probed_mesh(probe, object)->tree.soup, number, &triangle);
    return detent__is_turned_away(probe->view, dt_object_at(probe->scene, object), triangle.at);
}

typedef struct side_search {
    dt_nearby near;
    const dt_probe *probe;
    uint32_t object;
    uint32_t ends[2];
    bool facing;
} side_search;

static bool note_facing_side(dt_nearby *near, uint32_t number, dt_corners corners) {
    side_search *s = (side_search *)near;
    s->facing = dt_edges_between(near->lookup, number, corners, s->ends) &&
                dt_sharer_is_live(near->lookup, number) && !is_turned(s->probe, s->object, number);
    return !s->facing;
}

/* Whether any triangle at an edge shows. A run of edges is named by only one of its triangles. */
static bool has_facing_side(const dt_probe *probe, uint32_t object, uint32_t half_edge) {
    dt_lookup lookup = {.mesh = dt_probed_mesh(probe, object)};
    side_search search = {{&lookup, note_facing_side}, probe, object, {0, 0}, false};
    dt_half_edge_ends(&lookup.mesh->tree.soup, half_edge, search.ends);
    detent__visit_sharing(&search.near, search.ends[0], search.ends[1]);
    return search.facing;
}

bool detent__shows_all(const dt_search *search, uint32_t object) {
    const dt_probe *probe = search->probe;
    return !(search->on_screen && dt_object_at(probe->scene, object)->side) &&
           !detent__mesh_is_edited(probe->scene, probe->answering, object, dt_probed_mesh(probe, object));
}

bool detent__triangle_is_shown(const dt_search *search, uint32_t object, uint32_t triangle) {
    return detent__shows_all(search, object) ||
           (!(search->on_screen && is_turned(search->probe, object, triangle)) &&
            !ignored_corners(search->probe, object, triangle));
}

bool detent__candidate_is_shown(const dt_search *search, const dt_candidate *candidate) {
    const dt_probe *probe = search->probe;
    if (candidate->object == DT_NONE || (search->element & DT_OWN_POINT_ELEMENTS)) {
        return true;
    }
    const dt_object *object = dt_object_at(probe->scene, candidate->object);
    const dt_mesh *mesh = dt_probed_mesh(probe, candidate->object);
    uint32_t number = candidate->mark ? candidate->mark->half_edge / 3 : candidate->item;
    if (object->side && search->on_screen && (search->element & DT_SIDED_ELEMENTS)) {
        bool run = candidate->mark && search->element == DETENT_ELEMENT_EDGE_CENTER;
        if (run ? !has_facing_side(probe, candidate->object, candidate->mark->half_edge)
                : is_turned(probe, candidate->object, number)) {
            return false;
        }
    }
    return !detent__mesh_is_edited(probe->scene, probe->answering, candidate->object, mesh) ||
           is_still(search, candidate, number);
}
