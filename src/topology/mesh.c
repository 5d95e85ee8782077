/* The life of a mesh. */
#include "base/sized.h"
#include "topology/survey.h"

#define SLIVER_SAMPLES 64u

static bool is_of_slivers(const dt_mesh *mesh) {
    const dt_soup *soup = &mesh->tree.soup;
    unsigned slivers = 0;
    for (uint32_t i = 0; i < SLIVER_SAMPLES && soup->count > DT_SMALL_MESH; i++) {
        dt_bounds bounds = dt_triangle_bounds(dt_soup_locate(soup, i * 0x9e3779b1u % soup->count));
        slivers += (double)dt_bounds_size(bounds) > 1e6 * mesh->weld / 32;
    }
    return slivers > SLIVER_SAMPLES / 8;
}

static void measure_mesh(dt_mesh *mesh) {
    detent_box box = mesh->tree.box;
    mesh->weld = dt_box_is_empty(box) ? 0 : 1e-6 * dt_distance(box.min, box.max);
    mesh->of_slivers = is_of_slivers(mesh);
}

static detent_result fill_mesh(dt_mesh *mesh, const detent_mesh_desc *desc) {
    DT_TRY(detent__soup_init(&mesh->tree.soup, mesh->tree.memory, desc));
    DT_TRY(detent__tree_init(&mesh->tree));
    measure_mesh(mesh);
    bool floats = desc->topology <= DETENT_POINTS && desc->coordinate_size == 0;
    return floats && detent__mistaken_for_floats(mesh, desc) ? DETENT_ERROR_VALUE : DETENT_OK;
}

detent_result detent__mesh_create(dt_memory *memory, const detent_mesh_desc *desc, dt_mesh **mesh) {
    detent_mesh_desc given;
    DT_TRY(dt_read_sized(&given, sizeof given, desc));
    dt_mesh *made = DT_NEW(memory, dt_mesh, 1);
    if (!made) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    made->tree.memory = memory;
    detent_result result = fill_mesh(made, &given);
    if (result != DETENT_OK) {
        detent__mesh_destroy(made);
        return result;
    }
    if (given.borrow && !made->tree.soup.owned) {
        made->release = given.release;
        made->user = given.user;
    } else if (given.borrow && given.release) {
        given.release(given.user);
    }
    *mesh = made;
    return DETENT_OK;
}

static void drop_derived(dt_mesh *mesh) {
    detent__survey_drop(mesh);
    for (size_t i = 0; i < DT_COUNT(mesh->bodies); i++) {
        const size_t *bytes = mesh->bodies[i];
        detent__release(mesh->tree.memory, mesh->bodies[i], bytes ? *bytes : 0, 1);
        mesh->bodies[i] = NULL;
    }
}

void detent__mesh_destroy(dt_mesh *mesh) {
    drop_derived(mesh);
    detent__tree_destroy(&mesh->tree);
    if (mesh->release) {
        mesh->release(mesh->user);
    }
    DT_RELEASE(mesh->tree.memory, mesh, 1);
}

void detent__mesh_trim(dt_mesh *mesh) {
    drop_derived(mesh);
    detent__tree_trim(&mesh->tree);
}

void detent__mesh_changed(dt_mesh *mesh) {
    drop_derived(mesh);
    measure_mesh(mesh);
}

void detent__mesh_deform(dt_mesh *mesh, const void *positions, size_t stride) {
    dt_soup *soup = &mesh->tree.soup;
    if (soup->owned) {
        detent__soup_convert(soup, 0, positions, soup->vertex_count, stride, soup->given);
    } else {
        if (stride != soup->stride) {
            detent__tree_trim(&mesh->tree); /* Leaves know where their corners are. */
        }
        soup->positions = positions;
        soup->stride = stride;
    }
    detent__tree_refit(&mesh->tree);
    detent__mesh_changed(mesh);
}
