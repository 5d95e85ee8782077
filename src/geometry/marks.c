#include "geometry/mesh.h"

bool detent__marks_add(dt_marks *marks, detent_vec3 point, uint32_t triangle) {
    if (!DT_RESERVE(marks->tree.memory, marks->items, marks->capacity, marks->count + 1)) {
        return false;
    }
    marks->items[marks->count++] = (dt_mark){point, triangle};
    return true;
}

void detent__marks_destroy(dt_marks *marks) {
    if (marks) {
        dt_memory *memory = marks->tree.memory;
        DT_RELEASE(memory, marks->items, marks->capacity);
        detent__tree_destroy(&marks->tree);
        DT_RELEASE(memory, marks, 1);
    }
}

static bool plant_marks(dt_marks *marks) {
    float *positions = detent__allocate(marks->tree.memory, marks->count, 12);
    if (!positions) {
        return false;
    }
    for (size_t i = 0; i < 3 * marks->count; i++) {
        positions[i] = (float)dt_component(marks->items[i / 3].point, (int)(i % 3));
    }
    uint32_t count = (uint32_t)marks->count;
    marks->tree.soup = (dt_soup){.positions = (unsigned char *)positions,
                                 .stride = 12,
                                 .index_size = DT_POINT_CLOUD,
                                 .vertex_count = count,
                                 .count = count,
                                 .owned = true};
    return detent__tree_init(&marks->tree) == DETENT_OK;
}

static dt_marks *create_marks(dt_mesh *mesh, dt_mark_kind kind) {
    const dt_topology *topology = detent__mesh_topology(mesh);
    dt_marks *marks = topology ? DT_NEW(mesh->tree.memory, dt_marks, 1) : NULL;
    if (!marks) {
        return NULL;
    }
    marks->tree.memory = mesh->tree.memory;
    bool found = kind == DT_FACE_CENTERS ? detent__find_face_centers(mesh, topology, marks)
                                         : detent__find_circle_centers(mesh, topology, marks);
    if (!found || !plant_marks(marks)) {
        detent__marks_destroy(marks);
        return NULL;
    }
    return marks;
}

dt_marks *detent__mesh_marks(dt_mesh *mesh, dt_mark_kind kind) {
    if (!dt_load_pointer(&mesh->marks[kind])) {
        dt_marks *made = create_marks(mesh, kind);
        if (!dt_swap_pointer(&mesh->marks[kind], NULL, made)) {
            detent__marks_destroy(made);
        }
    }
    return dt_load_pointer(&mesh->marks[kind]);
}
