/* The fill tool: the press puts down a tile, and the drag spreads its copies to the pointer. */
#include "commands/parts.h"

#include <stdlib.h>

enum {
    MOST_TILES = 10000
};

static bool lay_tile(session *s, size_t index, const detent_transform *pose) {
    node_list *tiles = &s->tool.pieces;
    if (index == tiles->count) {
        document_node tile = document_duplicate(s->doc, s->tool.preview);
        if (!check_document(s, tile != 0) || !check_memory(s, node_list_add(tiles, tile)))
            return false;
    }
    return check_document(s, document_set_transform(s->doc, tiles->items[index], pose));
}

/* The tiles that are there already are moved to their new cells, and those left over are deleted. */
static bool lay_tiles(session *s) {
    const tiling *t = &s->commands.tiling;
    double stagger = vec_dot(t->across, t->along) / vec_dot(t->along, t->along);
    size_t count = 0;
    for (long row = 0; labs(row) <= labs(t->rows); row += t->rows < 0 ? -1 : 1) {
        /* Rows of hexes go back by a tile whenever they have drifted by one, so that they form a rectangle.
         */
        double drift = floor((double)row * stagger + 0.25);
        for (long column = 0; labs(column) <= labs(t->columns); column += t->columns < 0 ? -1 : 1) {
            detent_transform pose = t->start;
            detent_vec3 offset =
                vec_add(vec_scale(t->along, (double)column - drift), vec_scale(t->across, (double)row));
            pose.translation = vec_add(pose.translation, offset);
            if (!lay_tile(s, count++, &pose))
                return false;
        }
    }
    while (s->tool.pieces.count > count)
        if (!document_delete(s->doc, s->tool.pieces.items[--s->tool.pieces.count]))
            return check_document(s, false);
    return true;
}

/* Where the pointer is on a plane across the tiles' up axis. False if it is above the horizon. */
static bool point_on_plane(const session *s, detent_vec3 through, detent_vec3 *point) {
    detent_vec3 up = s->commands.tiling.up;
    detent_ray ray;
    if (detent_view_ray(&s->view, s->pointer, &ray) != DETENT_OK)
        return false;
    double distance = vec_dot(vec_sub(through, ray.origin), up) / vec_dot(ray.direction, up);
    *point = vec_add(ray.origin, vec_scale(ray.direction, distance));
    return distance > 0 && vec_finite(*point);
}

/* The middle of the tile, at the height at which the pointer holds it: that of its bottom or of its top. */
static detent_vec3 held_middle(const session *s, document_node tile, const frame *own) {
    detent_box box = measure_once(s, own, &tile, 1);
    detent_vec3 middle = frame_vector(own, vec_scale(vec_add(box.min, box.max), 0.5));
    detent_vec3 half = vec_scale(own->axes[own->up], vec_part(vec_sub(box.max, box.min), own->up) / 2);
    detent_vec3 bottom = vec_sub(middle, half), top = vec_add(middle, half), on_bottom, on_top;
    bool by_top = point_on_plane(s, bottom, &on_bottom) && point_on_plane(s, top, &on_top) &&
                  vec_length(vec_sub(on_top, top)) < vec_length(vec_sub(on_bottom, bottom));
    return by_top ? top : bottom;
}

bool fill_begin(session *s) {
    document_node tile = s->tool.preview;
    tiling *t = &s->commands.tiling;
    frame own = frame_of_node(s, tile);
    *t = (tiling){.start = document_transform(s->doc, tile), .up = own.axes[own.up]};
    t->middle = held_middle(s, tile, &own);
    if (!joints_lattice(s, tile, &t->along, &t->across))
        return false;
    if (s->tool.spacing > 0) {
        t->along = vec_scale(vec_normalize(t->along), s->tool.spacing);
        t->across = vec_scale(vec_normalize(t->across), s->tool.spacing);
    }
    if (!(vec_length(vec_cross(t->along, t->across)) > 0))
        return document_fail(&s->error, "this piece covers no ground, so it needs a spacing to fill with");
    s->tool.stroking = true;
    return lay_tiles(s);
}

bool fill_follow(session *s) {
    tiling *t = &s->commands.tiling;
    detent_vec3 point;
    if (!point_on_plane(s, t->middle, &point))
        return true;
    detent_vec3 reach = vec_sub(point, t->middle), side = vec_cross(t->up, t->along);
    double columns = round(vec_dot(reach, t->along) / vec_dot(t->along, t->along));
    double rows = round(vec_dot(reach, side) / vec_dot(t->across, side));
    if (!((fabs(columns) + 1) * (fabs(rows) + 1) <= MOST_TILES))
        return note(s, "A rectangle has at most %d tiles", MOST_TILES);
    if ((long)columns == t->columns && (long)rows == t->rows)
        return true;
    t->columns = (long)columns;
    t->rows = (long)rows;
    return lay_tiles(s) && note(s, "%.0f by %.0f", fabs(columns) + 1, fabs(rows) + 1);
}
