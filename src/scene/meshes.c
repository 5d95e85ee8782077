/* The public calls on meshes. */
#include "base/sized.h"
#include "scene/scene.h"

detent_result detent_mesh_add(detent_scene *scene, const detent_mesh_desc *desc, detent_mesh *mesh) {
    dt_mesh *made;
    DT_TRY(scene && mesh ? DETENT_OK : DETENT_ERROR_NULL);
    DT_TRY(detent__pool_reserve(&scene->meshes, &scene->memory, 1));
    DT_TRY(detent__mesh_create(&scene->memory, desc, &made));
    made->revision = (uint32_t)++scene->revision;
    uint32_t index = detent__pool_take(&scene->meshes);
    dt_mesh_entry_at(scene, index)->mesh = made;
    dt_mesh_entry_at(scene, index)->first_use = DT_NONE;
    *mesh = dt_mesh_handle(scene, index);
    return DETENT_OK;
}

static void refresh_users(detent_scene *scene, const dt_mesh_entry *entry) {
    for (uint32_t use = entry->first_use; use != DT_NONE;
         use = dt_object_at(scene, use / 2)->uses[use % 2].next) {
        detent__object_refresh(scene, use / 2);
    }
}

detent_result detent_mesh_update(detent_scene *scene, detent_mesh mesh, const detent_mesh_desc *desc) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    dt_mesh_entry *entry = dt_mesh_entry_at(scene, index);
    dt_mesh *old = entry->mesh;
    DT_TRY(detent__mesh_create(&scene->memory, desc, &entry->mesh));
    entry->mesh->revision = (uint32_t)++scene->revision;
    refresh_users(scene, entry);
    detent__mesh_destroy(old);
    return DETENT_OK;
}

detent_result detent_mesh_deform(detent_scene *scene, detent_mesh mesh, const void *positions,
                                 size_t vertex_count, size_t stride) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    DT_TRY(positions || !vertex_count ? DETENT_OK : DETENT_ERROR_NULL);
    dt_mesh_entry *entry = dt_mesh_entry_at(scene, index);
    size_t packed = dt_packed_stride(entry->mesh->tree.soup.given);
    if (vertex_count != entry->mesh->tree.soup.vertex_count || (stride > 0 && stride < packed)) {
        return DETENT_ERROR_VALUE;
    }
    detent__mesh_deform(entry->mesh, positions, stride ? stride : packed);
    entry->mesh->revision = (uint32_t)++scene->revision;
    refresh_users(scene, entry);
    return DETENT_OK;
}

detent_result detent_mesh_move_vertices(detent_scene *scene, detent_mesh mesh, const void *positions,
                                        size_t stride, const uint32_t *vertices, size_t count) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    DT_TRY(positions && (vertices || !count) ? DETENT_OK : DETENT_ERROR_NULL);
    dt_mesh_entry *entry = dt_mesh_entry_at(scene, index);
    size_t packed = dt_packed_stride(entry->mesh->tree.soup.given);
    DT_TRY(stride == 0 || stride >= packed ? DETENT_OK : DETENT_ERROR_VALUE);
    for (size_t i = 0; i < count; i++) {
        DT_TRY(vertices[i] < entry->mesh->tree.soup.vertex_count ? DETENT_OK : DETENT_ERROR_INDEX);
    }
    detent_box was = entry->mesh->tree.box;
    detent__mesh_move(entry->mesh, vertices, count, positions, stride ? stride : packed);
    entry->mesh->revision = (uint32_t)++scene->revision;
    if (!dt_equal(was.min, entry->mesh->tree.box.min) || !dt_equal(was.max, entry->mesh->tree.box.max)) {
        refresh_users(scene, entry);
    }
    return DETENT_OK;
}

detent_result detent_mesh_remove(detent_scene *scene, detent_mesh mesh) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    dt_mesh_entry *entry = dt_mesh_entry_at(scene, index);
    while (entry->first_use != DT_NONE) {
        uint32_t use = entry->first_use;
        detent__object_use(scene, use / 2, use % 2, DT_NONE);
        detent__object_refresh(scene, use / 2);
    }
    detent__mesh_destroy(entry->mesh);
    detent__sockets_destroy(entry->sockets, &scene->memory);
    detent__pool_give_back(&scene->meshes, index);
    return DETENT_OK;
}

detent_result detent_mesh_set_sockets(detent_scene *scene, detent_mesh mesh, const detent_socket *sockets,
                                      size_t count) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    dt_mesh_entry *entry = dt_mesh_entry_at(scene, index);
    DT_TRY(detent__sockets_replace(&entry->sockets, &scene->memory, sockets, count));
    refresh_users(scene, entry);
    return DETENT_OK;
}

detent_result detent_mesh_measure(const detent_scene *scene, detent_mesh mesh, detent_mesh_info *info) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    DT_TRY(dt_check_sized(info));
    dt_mesh *counted = dt_mesh_entry_at(scene, index)->mesh;
    detent_vec3 origin = counted->tree.soup.origin;
    detent_mesh_info found = DETENT_DESC(detent_mesh_info, .bounds = {dt_add(counted->tree.box.min, origin),
                                                                      dt_add(counted->tree.box.max, origin)});
    DT_TRY(detent__mesh_count(counted, &found) ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY);
    dt_write_sized(info, &found, sizeof found);
    return DETENT_OK;
}

/* The first triangle of one of the host's primitives, or DT_NONE. */
static uint32_t triangle_of_primitive(const dt_soup *soup, uint32_t primitive) {
    uint32_t low = 0;
    for (uint32_t high = soup->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (dt_soup_source(soup, middle) < primitive) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < soup->count && dt_soup_source(soup, low) == primitive ? low : DT_NONE;
}

static size_t list_primitives(const dt_soup *soup, const uint32_t *triangles, size_t triangle_count,
                              uint32_t *primitives, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < triangle_count; i++) {
        uint32_t source = dt_soup_source(soup, triangles[i]);
        if (i > 0 && source == dt_soup_source(soup, triangles[i - 1])) {
            continue;
        }
        if (count < capacity) {
            primitives[count] = source;
        }
        count++;
    }
    return count;
}

detent_result detent_mesh_face(const detent_scene *scene, detent_mesh mesh, uint32_t primitive,
                               uint32_t *primitives, size_t capacity, size_t *count) {
    uint32_t index;
    DT_TRY(detent__find_mesh(scene, mesh, false, &index));
    DT_TRY(count && (primitives || !capacity) ? DETENT_OK : DETENT_ERROR_NULL);
    dt_mesh *found = dt_mesh_entry_at(scene, index)->mesh;
    const dt_soup *soup = &found->tree.soup;
    uint32_t seed = triangle_of_primitive(soup, primitive);
    DT_TRY(seed != DT_NONE ? DETENT_OK : DETENT_ERROR_INDEX);
    dt_surveyor surveyor = dt_surveyor_for(found, NULL, NULL);
    detent__region_begin(&surveyor, seed);
    if (detent__region_grow(&surveyor)) {
        *count = list_primitives(soup, dt_region_entries(&surveyor.region), surveyor.region.count, primitives,
                                 capacity);
    }
    return detent__surveyor_finish(&surveyor) ? DETENT_OK : DETENT_ERROR_OUT_OF_MEMORY;
}
