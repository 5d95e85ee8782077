#include "probe/cull.h"

static detent_box box_of_lane(const dt_search *search, const dt_frame *frame, uint32_t lane) {
    return dt_bounds_box(dt_boxes_get(dt_searched_boxes(search, frame), lane));
}

/* In a search of the outline, that goes for all that no clip plane passes through. */
bool detent__lane_is_cut_away(const dt_search *search, const dt_frame *frame, uint32_t lane) {
    const dt_affine *world =
        frame->tree ? &dt_object_at(search->probe->scene, frame->object)->world : &dt_identity;
    dt_cut cut = detent__view_cuts_box(search->probe->view, world, box_of_lane(search, frame, lane));
    return cut == DT_CUT_AWAY || (search->outline && cut == DT_CUT_NOWHERE);
}

bool detent__lane_is_hidden(const dt_search *search, const dt_frame *frame, uint32_t lane) {
    return detent__sight_hides_box(search->sight, box_of_lane(search, frame, lane),
                                   frame->tree ? frame->object : DT_NONE, search->reach);
}

static dt_corners corners_of_lane(const dt_frame *frame, int lane) {
    return dt_leaf_corners(&frame->tree->soup, dt_link_target(frame->link), lane);
}

bool detent__places_are_hidden(const dt_search *search, const dt_frame *frame, uint32_t places,
                               bool middles) {
    dt_bounds bounds = dt_bounds_empty();
    for (; places; places &= places - 1) {
        int k = dt_lowest_bit(places) / DT_LANES;
        dt_corners corners = corners_of_lane(frame, dt_lowest_bit(places) % DT_LANES);
        dt_f4 point = dt_load3(corners.at[k]);
        if (middles) {
            point = dt_mul4(dt_add4(point, dt_load3(corners.at[k == 2 ? 0 : k + 1])), dt_splat4(0.5f));
        }
        bounds = dt_bounds_union((dt_bounds){point, point}, bounds);
    }
    bool has_a_box = (dt_at_most4(bounds.min, bounds.max) & 7) == 7; /* Not if none of them is a number. */
    return has_a_box && detent__sight_hides_box(search->sight, dt_bounds_box(dt_bounds_widened(bounds)),
                                                frame->object, search->reach);
}

static const unsigned char *corner_at(const dt_frame *frame, uint32_t place) {
    return corners_of_lane(frame, (int)(place % DT_LANES)).at[place / DT_LANES];
}

uint32_t detent__places_of_vertex(const dt_frame *frame, uint32_t place) {
    uint32_t same_key = 0;
    for (int first = 0; first < 3 * DT_LANES; first += 4) {
        same_key |= dt_equal4(dt_load4(frame->keys + first), dt_splat4(frame->keys[place])) << first;
    }
    uint32_t places = 0;
    for (same_key &= frame->places; same_key; same_key &= same_key - 1) {
        uint32_t other = (uint32_t)dt_lowest_bit(same_key);
        places |= (uint32_t)(memcmp(corner_at(frame, other), corner_at(frame, place), 3 * sizeof(float)) == 0)
                  << other;
    }
    return places;
}

uint32_t detent__places_facing(const dt_search *search, const dt_frame *frame) {
    const dt_object *object = dt_object_at(search->probe->scene, frame->object);
    uint32_t places = frame->places;
    for (uint32_t lanes = (places | places >> 8 | places >> 16) & 0xff; lanes; lanes &= lanes - 1) {
        detent_vec3 at[3];
        dt_corners_read(corners_of_lane(frame, dt_lowest_bit(lanes)), at);
        if (detent__is_turned_away(search->probe->view, object, at)) {
            places &= ~(0x010101u << dt_lowest_bit(lanes));
        }
    }
    return places;
}
