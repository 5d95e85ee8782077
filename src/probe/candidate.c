/* Where each kind of candidate is, exactly. The searches only choose which ones to ask about. */
#include "geometry/nearest.h"
#include "probe/constructions.h"
#include "probe/piece.h"
#include "probe/search.h"
#include "scene/trace.h"

bool detent__candidate_place(const dt_search *search, dt_candidate *candidate, detent_vec3 point) {
    const dt_probe *probe = search->probe;
    candidate->point = point;
    candidate->depth = dt_view_depth(probe->view, point);
    if (!search->on_screen) {
        candidate->distance = dt_distance(point, probe->base);
        return candidate->distance <= search->reach && dt_view_keeps(probe->view, point);
    }
    candidate->distance = dt_length2(dt_sub2(dt_view_project(probe->view, point), probe->aim));
    return candidate->distance <= search->reach && dt_view_in_front(probe->view, point) &&
           dt_view_keeps(probe->view, point);
}

static bool place_on_screen_edge(const dt_search *search, dt_candidate *candidate, detent_vec3 a,
                                 detent_vec3 b) {
    const dt_view *view = search->probe->view;
    if (!detent__view_clip(view, &a, &b)) {
        return false;
    }
    double wa = dt_plane_at(view->w, dt_sub(a, view->eye));
    double wb = dt_plane_at(view->w, dt_sub(b, view->eye));
    detent_vec2 from = dt_sub2(dt_view_project(view, a), search->probe->aim);
    detent_vec2 along = dt_sub2(dt_sub2(dt_view_project(view, b), search->probe->aim), from);
    double square = dt_dot2(along, along);
    bool end_on = square <= DT_TIE_PIXELS * DT_TIE_PIXELS;
    double s = end_on ? dt_view_depth(view, b) < dt_view_depth(view, a)
                      : dt_clamp(-dt_dot2(from, along) / square, 0, 1);
    candidate->distance = dt_length2(dt_add2(from, dt_scale2(along, s)));
    candidate->point = s == 1 ? b : dt_lerp(a, b, s * wa / (s * wa + (1 - s) * wb));
    candidate->depth = dt_view_depth(view, candidate->point);
    return candidate->distance <= search->reach && wa > 0 && wb > 0;
}

bool detent__candidate_place_on_edge(const dt_search *search, dt_candidate *candidate,
                                     const detent_vec3 ends[2]) {
    if (search->element == DETENT_ELEMENT_EDGE_CENTER) {
        return detent__candidate_place(search, candidate, dt_scale(dt_add(ends[0], ends[1]), 0.5));
    }
    if (search->element == DETENT_ELEMENT_PERPENDICULAR) {
        double foot = dt_foot_on_line(ends[0], ends[1], dt_foot_base(search->probe));
        return foot >= -1e-9 && foot <= 1 + 1e-9 &&
               detent__candidate_place(search, candidate, dt_on_segment(ends[0], ends[1], foot));
    }
    detent_vec3 kept[2] = {ends[0], ends[1]};
    if (!detent__segment_kept(search->probe->view, kept)) {
        return false;
    }
    if (search->on_screen) {
        return place_on_screen_edge(search, candidate, kept[0], kept[1]);
    }
    double foot = dt_foot_on_line(kept[0], kept[1], search->probe->base);
    return detent__candidate_place(search, candidate, dt_on_segment(kept[0], kept[1], foot));
}

/* The ends come in one order whichever triangle they are read from, so that both give the same bits. */
static void ends_of_edge(const dt_object *object, const dt_triangle *triangle, uint32_t k,
                         detent_vec3 ends[2], uint32_t vertices[2]) {
    uint32_t next = (k + 1) % 3;
    bool swap = dt_before(triangle->at[next], triangle->at[k]);
    ends[swap] = dt_affine_point(&object->world, triangle->at[k]);
    ends[!swap] = dt_affine_point(&object->world, triangle->at[next]);
    vertices[swap] = triangle->vertices[k];
    vertices[!swap] = triangle->vertices[next];
}

static bool locate_on_triangle(const dt_search *search, dt_candidate *candidate, const dt_mesh *mesh) {
    const dt_object *object = dt_object_at(search->probe->scene, candidate->object);
    dt_triangle triangle;
    if (!dt_mesh_live(mesh, candidate->item, &triangle)) {
        return false;
    }
    if (search->element == DETENT_ELEMENT_VERTEX) {
        return detent__candidate_place(search, candidate,
                                       dt_affine_point(&object->world, triangle.at[candidate->part]));
    }
    detent_vec3 at[3];
    if (search->element == DETENT_ELEMENT_FACE) {
        for (int k = 0; k < 3; k++) {
            at[k] = dt_affine_point(&object->world, triangle.at[k]);
        }
        detent_vec3 nearest;
        return dt_largest(dt_triangle_cross(triangle.at)) > 0 &&
               detent__nearest_kept(search->probe->view, at, search->probe->base, &nearest) &&
               detent__candidate_place(search, candidate, nearest);
    }
    ends_of_edge(object, &triangle, candidate->part, at, triangle.vertices);
    return detent__candidate_place_on_edge(search, candidate, at);
}

static bool locate_offer(const dt_search *search, dt_candidate *candidate) {
    const detent_offer *offer = &search->probe->offers[candidate->item];
    bool two = offer->element == DETENT_ELEMENT_EDGE || offer->element == DETENT_ELEMENT_FACE;
    if (offer->element != search->element || !dt_in_range(offer->point) ||
        (two && !dt_in_range(offer->other))) {
        return false;
    }
    if (offer->element == DETENT_ELEMENT_EDGE) {
        return detent__candidate_place_on_edge(search, candidate,
                                               (const detent_vec3[2]){offer->point, offer->other});
    }
    if (two && dt_dot(offer->other, offer->other) == 0) {
        return false;
    }
    if (!two || !search->on_screen) {
        return detent__candidate_place(search, candidate, offer->point);
    }
    /* On screen, faces compete by depth alone, so one that was found does not narrow the search. */
    dt_search whole = *search;
    whole.reach = search->radius;
    bool found = detent__candidate_place(&whole, candidate, offer->point);
    candidate->distance = 0;
    return found;
}

static bool locate_own_point(const dt_search *search, dt_candidate *candidate, const dt_mesh *mesh) {
    const dt_object *object = dt_object_at(search->probe->scene, candidate->object);
    if (search->element == DETENT_ELEMENT_ORIGIN) {
        return candidate->item == 0 && !object->instanced &&
               detent__candidate_place(search, candidate, object->origin);
    }
    if (search->element == DETENT_ELEMENT_SOCKET) {
        const detent_socket *socket =
            dt_object_socket(search->probe->scene, candidate->object, candidate->item);
        detent_vec3 point = socket ? dt_object_point(object, socket->position) : object->origin;
        return socket && dt_in_range(point) && detent__candidate_place(search, candidate, point);
    }
    return mesh && !dt_box_is_empty(mesh->tree.box) &&
           detent__candidate_place(
               search, candidate,
               dt_affine_point(&object->world, dt_bounds_point(mesh->tree.box, candidate->item)));
}

static bool is_on_outline(const dt_search *search, const dt_candidate *candidate) {
    return (search->element & DT_OUTLINE_ELEMENTS) && candidate->part >= DT_OUTLINE_PART;
}

bool detent__candidate_locate(dt_search *search, dt_candidate *candidate) {
    if (candidate->object == DT_NONE) {
        return candidate->item & DT_CONSTRUCTED ? detent__construction_locate(search, candidate)
                                                : locate_offer(search, candidate);
    }
    dt_mesh *mesh = dt_probed_mesh(search->probe, candidate->object);
    if (search->element & (DT_OWN_POINT_ELEMENTS | DETENT_ELEMENT_BOUNDS)) {
        return locate_own_point(search, candidate, mesh);
    }
    if (is_on_outline(search, candidate)) {
        return detent__outline_locate(search, candidate);
    }
    if (dt_candidate_is_surveyed(search, candidate)) {
        /* A run that a drag has kept is gone once `whole_edges` is turned off. */
        return dt_search_is_for_marks(search) && detent__center_locate(search, candidate, mesh);
    }
    if (dt_search_is_for_marks(search)) {
        return locate_on_triangle(search, candidate, mesh) &&
               !detent__is_piece_of_run(mesh, 3 * candidate->item + candidate->part, search->probe->budget,
                                        &search->out_of_memory);
    }
    if (search->element == DETENT_ELEMENT_INTERSECTION) {
        return detent__crossing_locate(search, candidate);
    }
    /* Like a face, a volume follows the pointer and is never kept. */
    return search->element != DETENT_ELEMENT_VOLUME && locate_on_triangle(search, candidate, mesh);
}

/* Where a candidate is along its half-edge, from 0 to 1. */
static double share_of_edge(const dt_search *search, const dt_candidate *candidate, const dt_mesh *mesh) {
    const dt_affine *world = &dt_object_at(search->probe->scene, candidate->object)->world;
    uint32_t ends[2];
    dt_half_edge_ends(&mesh->tree.soup, 3 * candidate->item + candidate->part, ends);
    return dt_foot_on_line(dt_affine_point(world, dt_soup_position(&mesh->tree.soup, ends[0])),
                           dt_affine_point(world, dt_soup_position(&mesh->tree.soup, ends[1])),
                           candidate->point);
}

dt_edge_extent detent__candidate_edge(const dt_search *search, const dt_candidate *candidate) {
    dt_mesh *mesh = dt_probed_mesh(search->probe, candidate->object);
    bool flat_edges = search->probe->settings->flat_edges;
    if (search->leaf && !flat_edges) {
        return detent__leaf_edge(mesh, search->leaf, search->place);
    }
    return detent__mesh_edge(mesh, candidate->item, candidate->part, flat_edges);
}

bool detent__candidate_is_on_edge(const dt_search *search, const dt_candidate *candidate) {
    dt_edge_extent extent = detent__candidate_edge(search, candidate);
    if (extent != DT_EDGE_PART) {
        return extent == DT_EDGE_WHOLE;
    }
    dt_mesh *mesh = dt_probed_mesh(search->probe, candidate->object);
    return detent__edge_shows_at(mesh, 3 * candidate->item + candidate->part,
                                 share_of_edge(search, candidate, mesh));
}

bool detent__candidate_is_real(const dt_search *search, const dt_candidate *candidate) {
    bool of_an_edge = (search->element & DT_EDGE_ELEMENTS) && candidate->object != DT_NONE &&
                      !candidate->mark && !is_on_outline(search, candidate);
    return detent__candidate_is_shown(search, candidate) &&
           (!of_an_edge || detent__candidate_is_on_edge(search, candidate));
}

bool detent__candidate_is_hidden(const dt_search *search, dt_sight *sight, const dt_candidate *candidate) {
    if (!sight || search->element == DETENT_ELEMENT_TRACK ||
        ((search->element & (DETENT_ELEMENT_FACE | DETENT_ELEMENT_VOLUME)) && candidate->object != DT_NONE &&
         !search->probe->hiding)) {
        return false;
    }
    double size =
        candidate->object != DT_NONE ? dt_object_at(search->probe->scene, candidate->object)->size : 0;
    return detent__sight_hides(sight, candidate->point, size,
                               search->element & DT_OWN_POINT_ELEMENTS ? candidate->object : DT_NONE);
}

/* How squarely a face looks at the base; or, if the base lies on it, how level it is. */
static double squareness_of(const dt_search *search, const dt_candidate *candidate) {
    const dt_probe *probe = search->probe;
    if (candidate->object == DT_NONE) {
        return HUGE_VAL;
    }
    dt_triangle triangle;
    dt_soup_triangle(&dt_probed_mesh(probe, candidate->object)->tree.soup, candidate->item, &triangle);
    detent_vec3 out = dt_sub(probe->base, candidate->point);
    out = dt_largest(out) > 0 ? dt_normalize(out) : dt_axis(probe->settings->up_axis);
    double cosine =
        dt_dot(detent__world_normal(dt_object_at(probe->scene, candidate->object), triangle.at, out), out);
    return floor(cosine * 1e6 + 0.5); /* The triangles of one plane tie. */
}

bool detent__candidate_before(const dt_search *search, const dt_candidate *a, const dt_candidate *b) {
    if (a->depth != b->depth) {
        return a->depth < b->depth;
    }
    if (!dt_equal(a->point, b->point)) {
        return dt_before(a->point, b->point);
    }
    /* On the seam of two tiles, a buried side is as near to the base as the top. */
    if (search->element == DETENT_ELEMENT_FACE && !search->on_screen &&
        squareness_of(search, a) != squareness_of(search, b)) {
        return squareness_of(search, a) > squareness_of(search, b);
    }
    if (a->object != b->object) {
        return a->object == DT_NONE ||
               (b->object != DT_NONE && dt_object_before(search->probe->scene, a->object, b->object));
    }
    return a->item != b->item ? a->item < b->item : a->part < b->part;
}

/* A face under the base is turned toward the base, unless that lies in it. */
static detent_vec3 facing_of(const dt_search *search, detent_vec3 point, detent_vec3 normal) {
    detent_vec3 to_base = dt_sub(search->probe->base, point);
    bool by_base =
        !search->on_screen && fabs(dt_dot(to_base, normal)) > 1e-12 * (dt_largest(point) + search->radius);
    bool flip = dt_dot(normal, by_base ? to_base : dt_view_toward_viewer(search->probe->view, point)) < 0;
    return flip ? dt_sub(dt_vec3(0, 0, 0), normal) : normal;
}

static void describe_offer(const dt_search *search, const detent_offer *offer, detent_hit *hit) {
    hit->host_id = offer->host_id;
    if (offer->element & DT_EDGE_ELEMENTS) {
        hit->edge[0] = offer->point;
        hit->edge[1] = offer->element == DETENT_ELEMENT_EDGE ? offer->other : offer->point;
    } else if (offer->element == DETENT_ELEMENT_FACE) {
        hit->normal = facing_of(search, hit->point, dt_normalize(offer->other));
    } else if (offer->element == DETENT_ELEMENT_TRACK) {
        hit->name = "crossing";
        hit->edge[0] = hit->edge[1] = offer->point;
    } else if (offer->element == DETENT_ELEMENT_SOCKET) {
        hit->rotation = dt_quat_identity();
        hit->name = "";
    }
}

static void describe_on_mesh(const dt_search *search, const dt_candidate *candidate, dt_mesh *mesh,
                             detent_hit *hit) {
    const dt_object *object = dt_object_at(search->probe->scene, candidate->object);
    uint32_t number = candidate->item;
    dt_triangle triangle;
    dt_soup_triangle(&mesh->tree.soup, number, &triangle);
    hit->primitive = dt_soup_source(&mesh->tree.soup, number);
    if (is_on_outline(search, candidate)) {
        detent__outline_describe(search, candidate, hit);
    } else if (search->element == DETENT_ELEMENT_VERTEX) {
        hit->vertices[0] = triangle.vertices[candidate->part];
    } else if (search->element & (DT_EDGE_ELEMENTS | DETENT_ELEMENT_INTERSECTION)) {
        ends_of_edge(object, &triangle, candidate->part % 4, hit->edge, hit->vertices);
    } else if (search->element == DETENT_ELEMENT_VOLUME) {
        detent__volume_middle(search, candidate, &hit->point);
    } else if (search->element == DETENT_ELEMENT_FACE) {
        hit->normal =
            facing_of(search, hit->point, detent__world_normal(object, triangle.at, dt_vec3(0, 0, 0)));
    }
}

void detent__candidate_describe(const dt_search *search, const dt_candidate *candidate, dt_target *target) {
    const detent_scene *scene = search->probe->scene;
    *target = (dt_target){.item = candidate->item, .part = candidate->part, .depth = candidate->depth};
    detent_hit *hit = &target->hit;
    hit->size = sizeof *hit;
    hit->element = search->element;
    hit->point = candidate->point;
    hit->distance = candidate->distance;
    hit->instance = hit->primitive = hit->vertices[0] = hit->vertices[1] = DETENT_NO_INDEX;
    if (candidate->object == DT_NONE) {
        if (!(candidate->item & DT_CONSTRUCTED)) {
            describe_offer(search, &search->probe->offers[candidate->item], hit);
        } else if (hit->element == DETENT_ELEMENT_TRACK) {
            detent__track_describe(search, candidate, hit);
        } else {
            detent__target_describe(search, candidate, hit);
            hit->normal = hit->element == DETENT_ELEMENT_FACE ? facing_of(search, hit->point, hit->normal)
                                                              : hit->normal;
        }
        return;
    }
    const dt_object *object = dt_object_at(scene, candidate->object);
    dt_mesh *mesh = dt_probed_mesh(search->probe, candidate->object);
    hit->object = dt_object_handle(scene, candidate->object);
    hit->host_id = object->host_id;
    hit->instance = object->instance;
    target->revision = mesh ? mesh->revision : 0;
    target->weld = 1e-6 * object->size;
    if (search->element == DETENT_ELEMENT_SOCKET) {
        const detent_socket *socket = dt_object_socket(scene, candidate->object, candidate->item);
        hit->rotation = detent__socket_rotation(socket, &object->world);
        hit->name = socket->name;
    } else if (dt_candidate_is_surveyed(search, candidate)) {
        detent__center_describe(search, candidate, mesh, hit);
    } else if (mesh && !(search->element & (DETENT_ELEMENT_ORIGIN | DETENT_ELEMENT_BOUNDS))) {
        describe_on_mesh(search, candidate, mesh, hit);
    }
}
