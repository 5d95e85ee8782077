#include "modeling/builder.h"

#include "base/points.h"

#include <stdlib.h>

uint32_t builder_vertex(builder *b, detent_vec3 position, detent_vec3 normal, detent_vec2 uv) {
    size_t index = b->positions.count / 3;
    b->failed = b->failed || !LIST_RESERVE(b->positions, 3) || !LIST_RESERVE(b->normals, 3) ||
                !LIST_PUSH(b->uvs, (float)uv.x) || !LIST_PUSH(b->uvs, (float)uv.y);
    for (size_t i = 0; b->color && i < 4; i++)
        b->failed = b->failed || !LIST_PUSH(b->colors, b->color[i]);
    if (b->failed)
        return 0;
    vec_store(b->positions.items, index, position);
    vec_store(b->normals.items, index, normal);
    b->positions.count = b->normals.count = 3 * (index + 1);
    return (uint32_t)index;
}

void builder_triangle(builder *b, uint32_t first, uint32_t second, uint32_t third) {
    b->failed = b->failed || !LIST_PUSH(b->indices, first) || !LIST_PUSH(b->indices, second) ||
                !LIST_PUSH(b->indices, third);
}

/* Seen along the axis nearest the normal, so a texture repeats once a unit and fills a side of the cube. */
static detent_vec2 planar_uv(detent_vec3 p, detent_vec3 n) {
    if (fabs(n.y) >= fabs(n.x) && fabs(n.y) >= fabs(n.z))
        return (detent_vec2){0.5 + p.x, 0.5 + copysign(1, n.y) * p.z};
    return (detent_vec2){0.5 + (fabs(n.x) > fabs(n.z) ? -copysign(1, n.x) * p.z : copysign(1, n.z) * p.x),
                         0.5 - p.y};
}

void builder_face(builder *b, const detent_vec3 *corners, size_t count) {
    detent_vec3 normal = vec_unit(vec_area(corners[0], corners[1], corners[2]));
    uint32_t first = builder_vertex(b, corners[0], normal, planar_uv(corners[0], normal));
    for (uint32_t i = 1; i < count; i++) {
        builder_vertex(b, corners[i], normal, planar_uv(corners[i], normal));
        if (i >= 2)
            builder_triangle(b, first, first + i - 1, first + i);
    }
}

void builder_box_side(builder *b, detent_box box, int side) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    detent_vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = box_corner(box, sides[side][i]);
    builder_face(b, corners, 4);
}

document_geometry builder_geometry(const builder *b, const char *name, const document_look *look) {
    return (document_geometry){.name = name,
                               .vertex_count = b->positions.count / 3,
                               .positions = b->positions.items,
                               .normals = b->normals.items,
                               .uvs = look && look->png ? b->uvs.items : NULL,
                               .colors = b->colors.items,
                               .indices = b->indices.items,
                               .index_count = b->indices.count,
                               .look = look ? *look : (document_look){0}};
}

void builder_free(builder *b) {
    free(b->positions.items);
    free(b->normals.items);
    free(b->uvs.items);
    free(b->colors.items);
    free(b->indices.items);
}
