/* From the host's arrays to a soup: in place, copied, or joined from parts of any topology. */
#include "geometry/soup.h"

#include "base/sized.h"

#define MAX_PARTS (1u << 20)

/* One description of a chain, checked and with its defaults filled in. */
typedef struct soup_part {
    detent_mesh_desc desc;
    size_t corners;
    size_t primitives;
    uint64_t triangles;
    uint32_t largest; /* The most corners of one primitive. */
} soup_part;

static uint32_t part_primitive_size(const soup_part *part, size_t primitive) {
    detent_topology topology = part->desc.topology;
    if (topology == DETENT_POLYGONS) {
        return part->desc.polygon_sizes[primitive];
    }
    return topology == DETENT_TRIANGLES ? 3 : topology == DETENT_LINES ? 2 : 1;
}

static detent_result count_polygons(soup_part *part) {
    if (part->desc.polygon_count && !part->desc.polygon_sizes) {
        return DETENT_ERROR_NULL;
    }
    if (part->desc.polygon_count > DETENT_MAX_MESH_ELEMENTS) {
        return DETENT_ERROR_LIMIT;
    }
    uint64_t corners = 0;
    part->primitives = part->desc.polygon_count;
    for (size_t i = 0; i < part->primitives; i++) {
        uint32_t size = part->desc.polygon_sizes[i];
        corners += size;
        part->triangles += size > 2 ? size - 2 : size > 0;
        part->largest = size > part->largest ? size : part->largest;
    }
    return corners == part->corners ? DETENT_OK : DETENT_ERROR_VALUE;
}

static detent_result read_part(soup_part *part, const detent_mesh_desc *given) {
    *part = (soup_part){0};
    detent_mesh_desc *desc = &part->desc;
    DT_TRY(dt_read_sized(desc, sizeof *desc, given));
    size_t packed = desc->coordinate_size == sizeof(double) ? 24 : 12;
    desc->vertex_stride = desc->vertex_stride ? desc->vertex_stride : packed;
    desc->index_size = desc->index_size ? desc->index_size : 4;
    if ((uint32_t)desc->topology > DETENT_POINTS || desc->vertex_stride < packed ||
        (desc->coordinate_size != 0 && desc->coordinate_size != packed / 3) ||
        (desc->index_size != 2 && desc->index_size != 4)) {
        return DETENT_ERROR_VALUE;
    }
    DT_TRY(dt_in_range(desc->origin) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    if ((desc->vertex_count && !desc->positions) || (desc->index_count && !desc->indices)) {
        return DETENT_ERROR_NULL;
    }
    part->corners = desc->indices ? desc->index_count : desc->vertex_count;
    if (desc->topology == DETENT_POLYGONS) {
        DT_TRY(count_polygons(part));
    } else {
        part->largest = part_primitive_size(part, 0);
        part->triangles = part->primitives = part->corners / part->largest;
    }
    if (desc->vertex_count > DETENT_MAX_MESH_ELEMENTS || part->triangles > DETENT_MAX_MESH_ELEMENTS) {
        return DETENT_ERROR_LIMIT;
    }
    return desc->topology == DETENT_POLYGONS || part->corners % part->largest == 0 ? DETENT_OK
                                                                                   : DETENT_ERROR_VALUE;
}

static uint32_t part_index(const soup_part *part, size_t corner) {
    const char *indices = part->desc.indices;
    uint32_t wide = (uint32_t)corner;
    uint16_t narrow;
    if (indices && part->desc.index_size == 2) {
        memcpy(&narrow, indices + 2 * corner, sizeof narrow);
        return narrow;
    }
    if (indices) {
        memcpy(&wide, indices + 4 * corner, sizeof wide);
    }
    return wide;
}

void detent__soup_set_positions(dt_soup *soup, size_t first, const void *positions, size_t count,
                                size_t stride) {
    unsigned char *to = (unsigned char *)soup->positions + 12 * first;
    if (stride == 12 && count) {
        memcpy(to, positions, 12 * count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(to + 12 * i, (const char *)positions + i * stride, 12);
    }
}

void detent__soup_convert(dt_soup *soup, size_t first, const void *positions, size_t count, size_t stride,
                          dt_position_format format) {
    if (!format.doubles && dt_largest(format.shift) == 0) {
        detent__soup_set_positions(soup, first, positions, count, stride);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const unsigned char *from = (const unsigned char *)positions + i * stride;
        detent_vec3 p = dt_read_position(from);
        if (format.doubles) {
            memcpy(&p, from, sizeof p);
        }
        p = dt_in_range(p) ? dt_add(p, format.shift) : dt_vec3((double)NAN, 0, 0);
        detent__soup_set_positions(soup, first + i, (const float[3]){(float)p.x, (float)p.y, (float)p.z}, 1,
                                   12);
    }
}

static dt_position_format format_of_part(const soup_part *part, detent_vec3 origin) {
    return (dt_position_format){dt_sub(part->desc.origin, origin),
                                part->desc.coordinate_size == sizeof(double)};
}

static bool allocate_arrays(dt_soup *soup, dt_memory *memory) {
    soup->owned = true;
    soup->stride = 12;
    soup->positions = detent__allocate(memory, soup->vertex_count, 12);
    soup->indices =
        soup->index_size ? detent__allocate(memory, soup->count, 3 * (size_t)soup->index_size) : NULL;
    return soup->positions && (soup->indices || !soup->index_size);
}

detent_result detent__soup_allocate(dt_soup *soup, dt_memory *memory, uint64_t vertices, uint64_t triangles,
                                    bool mixed) {
    if (vertices > DETENT_MAX_MESH_ELEMENTS || triangles > DETENT_MAX_MESH_ELEMENTS) {
        return DETENT_ERROR_LIMIT;
    }
    *soup = (dt_soup){.index_size = 4, .vertex_count = (uint32_t)vertices, .count = (uint32_t)triangles};
    if (mixed) {
        soup->traits = detent__allocate(memory, soup->count, sizeof *soup->traits);
        soup->sources = detent__allocate(memory, soup->count, sizeof *soup->sources);
    }
    bool whole = allocate_arrays(soup, memory) && (!mixed || (soup->traits && soup->sources));
    return whole ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}

void detent__soup_destroy(dt_soup *soup, dt_memory *memory) {
    if (soup->owned) {
        detent__release(memory, (void *)soup->positions, soup->vertex_count, 12);
        detent__release(memory, (void *)soup->indices, soup->count, 3 * (size_t)soup->index_size);
    }
    DT_RELEASE(memory, soup->traits, soup->count);
    DT_RELEASE(memory, soup->sources, soup->count);
    *soup = (dt_soup){0};
}

/* Whether the indices say more than 0, 1, 2 and so on, which is all that those of a triangle soup often do.
 */
static bool needs_indices(const soup_part *part) {
    size_t corner = 0;
    while (part->desc.indices && corner < part->corners && part_index(part, corner) == corner) {
        corner++;
    }
    return part->desc.indices && corner < part->corners;
}

static detent_result adopt_triangles(dt_soup *soup, dt_memory *memory, const soup_part *part) {
    const detent_mesh_desc *desc = &part->desc;
    bool indexed = needs_indices(part);
    *soup = (dt_soup){.positions = desc->positions,
                      .stride = desc->vertex_stride,
                      .indices = indexed ? desc->indices : NULL,
                      .index_size = indexed ? (uint32_t)desc->index_size : 0,
                      .vertex_count = (uint32_t)desc->vertex_count,
                      .count = (uint32_t)part->triangles,
                      .has_faces = true,
                      .origin = desc->origin};
    if (desc->borrow) {
        return DETENT_OK;
    }
    if (!allocate_arrays(soup, memory)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    detent__soup_set_positions(soup, 0, desc->positions, desc->vertex_count, desc->vertex_stride);
    if (soup->indices && desc->indices) {
        memcpy((void *)soup->indices, desc->indices, desc->index_count * desc->index_size);
    }
    return DETENT_OK;
}

/* Where the next part goes. */
typedef struct soup_cursor {
    uint32_t vertex, triangle, primitive;
    dt_polygon_corner *corners;
} soup_cursor;

static detent_result append_primitive(dt_soup *soup, soup_cursor *at, uint32_t size, bool polygon) {
    const dt_polygon_corner *corners = at->corners;
    uint32_t triangle = at->triangle;
    uint32_t source = at->primitive++;
    at->triangle += size > 2 ? size - 2 : size > 0;
    soup->has_faces |= size > 2;
    soup->has_lines |= size == 2;
    if (size > 2 && polygon) {
        return detent__polygon_cut(soup, triangle, source, at->corners, size);
    }
    if (size > 0) {
        unsigned traits = size == 3 ? 0 : DT_TRAIT_GIVEN | (size == 2);
        dt_soup_put(soup, triangle, corners[0].vertex, corners[size > 1].vertex, corners[size - 1].vertex,
                    traits, source);
    }
    return DETENT_OK;
}

static detent_result append_part(dt_soup *soup, soup_cursor *at, const soup_part *part) {
    const detent_mesh_desc *desc = &part->desc;
    detent__soup_convert(soup, at->vertex, desc->positions, desc->vertex_count, desc->vertex_stride,
                         format_of_part(part, soup->origin));
    size_t corner = 0;
    for (size_t primitive = 0; primitive < part->primitives; primitive++) {
        uint32_t size = part_primitive_size(part, primitive);
        for (uint32_t k = 0; k < size; k++) {
            uint32_t index = part_index(part, corner++);
            if (index >= desc->vertex_count) {
                return DETENT_ERROR_INDEX;
            }
            at->corners[k].vertex = at->vertex + index;
        }
        DT_TRY(append_primitive(soup, at, size, desc->topology == DETENT_POLYGONS));
    }
    at->vertex += (uint32_t)desc->vertex_count;
    return DETENT_OK;
}

static detent_result append_parts(dt_soup *soup, soup_cursor *at, const detent_mesh_desc *desc) {
    for (soup_part part; desc; desc = part.desc.next) {
        DT_TRY(read_part(&part, desc));
        DT_TRY(append_part(soup, at, &part));
    }
    return DETENT_OK;
}

static detent_result join_parts(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *first) {
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint32_t largest = 0;
    uint32_t parts = 0;
    bool mixed = false;
    soup_part part;
    for (const detent_mesh_desc *desc = first; desc; desc = part.desc.next) {
        DT_TRY(++parts > MAX_PARTS ? DETENT_ERROR_LIMIT : read_part(&part, desc));
        vertices += part.desc.vertex_count;
        triangles += part.triangles;
        largest = part.largest > largest ? part.largest : largest;
        mixed |= part.desc.topology != DETENT_TRIANGLES;
    }
    DT_TRY(detent__soup_allocate(soup, memory, vertices, triangles, mixed));
    DT_TRY(read_part(&part, first));
    soup->origin = first->origin;
    if (first->coordinate_size == sizeof(double) && dt_largest(first->origin) == 0) {
        soup->origin =
            detent__origin_for_doubles(first->positions, first->vertex_count, part.desc.vertex_stride);
    }
    soup->given = format_of_part(&part, soup->origin);
    soup_cursor at = {.corners = DT_NEW(memory, dt_polygon_corner, largest)};
    detent_result result = at.corners ? append_parts(soup, &at, first) : DETENT_ERROR_OUT_OF_MEMORY;
    DT_RELEASE(memory, at.corners, largest);
    return result;
}

static detent_result fill_soup(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc) {
    DT_TRY(dt_in_range(desc->origin) ? DETENT_OK : DETENT_ERROR_NOT_FINITE);
    if (desc->topology == DETENT_HEIGHT_FIELD || desc->topology == DETENT_VOXELS) {
        DT_TRY(desc->next ? DETENT_ERROR_VALUE : DETENT_OK);
        DT_TRY(desc->topology == DETENT_VOXELS ? detent__soup_from_voxels(soup, memory, desc)
                                               : detent__soup_from_heights(soup, memory, desc));
        soup->origin = desc->origin;
        return DETENT_OK;
    }
    if (desc->topology != DETENT_TRIANGLES || desc->next || desc->coordinate_size == sizeof(double)) {
        return join_parts(soup, memory, desc);
    }
    soup_part part;
    DT_TRY(read_part(&part, desc));
    return adopt_triangles(soup, memory, &part);
}

detent_result detent__soup_init(dt_soup *soup, dt_memory *memory, const detent_mesh_desc *desc) {
    *soup = (dt_soup){0};
    detent_result result = fill_soup(soup, memory, desc);
    if (result != DETENT_OK) {
        detent__soup_destroy(soup, memory);
    }
    return result;
}
