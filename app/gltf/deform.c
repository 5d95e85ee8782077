#include "gltf/deform.h"

#include "base/points.h"

#include <stdlib.h>

enum {
    INFLUENCES_PER_SET = 4,
    MOST_SETS = 8
};

/* JOINTS_n and WEIGHTS_n. */
typedef struct influences {
    float *joints[MOST_SETS], *weights[MOST_SETS];
} influences;

void deformation_free(deformation *shape) {
    free(shape->weights.items);
    free(shape->joints.items);
    *shape = (deformation){0};
}

static float *read_attribute(const gltf_file *file, const json_t *attributes, const char *name, row_set rows,
                             size_t width) {
    document_error unused;
    size_t index = json_get_index(attributes, name);
    return index == NO_INDEX ? NULL : accessor_floats(file, index, rows, width, &unused);
}

static void morph(const gltf_file *file, const json_t *item, const deformation *shape, row_set rows,
                  const char *name, float *values) {
    for (size_t t = 0; values && t < shape->weights.count; t++) {
        double weight = shape->weights.items[t];
        const json_t *target = json_array_get(json_object_get(item, "targets"), t);
        float *offsets = weight != 0 ? read_attribute(file, target, name, rows, 3) : NULL;
        for (size_t i = 0; offsets && i < 3 * rows.count; i++)
            values[i] = (float)(values[i] + weight * offsets[i]);
        free(offsets);
    }
}

/* The weighted mean of a vertex's joints. False if it has none. */
static bool blend(const deformation *shape, const influences *sets, size_t vertex, detent_mat4 *mean) {
    double total = 0;
    *mean = (detent_mat4){{0}};
    for (size_t set = 0; set < MOST_SETS && sets->joints[set] && sets->weights[set]; set++)
        for (size_t i = vertex * INFLUENCES_PER_SET; i < (vertex + 1) * INFLUENCES_PER_SET; i++) {
            double joint = sets->joints[set][i], weight = sets->weights[set][i];
            if (!(weight > 0 && joint >= 0 && joint < (double)shape->joints.count))
                continue;
            total += weight;
            for (size_t k = 0; k < 16; k++)
                mean->m[k] += weight * shape->joints.items[(size_t)joint].m[k];
        }
    for (size_t k = 0; total > 0 && k < 16; k++)
        mean->m[k] /= total;
    return total > 0;
}

static void skin(const gltf_file *file, const json_t *item, const deformation *shape, row_set rows,
                 float *positions, float *normals) {
    influences sets;
    for (size_t set = 0; set < MOST_SETS; set++) {
        char joints[16], weights[16];
        (void)snprintf(joints, sizeof joints, "JOINTS_%zu", set);
        (void)snprintf(weights, sizeof weights, "WEIGHTS_%zu", set);
        sets.joints[set] =
            read_attribute(file, json_object_get(item, "attributes"), joints, rows, INFLUENCES_PER_SET);
        sets.weights[set] =
            read_attribute(file, json_object_get(item, "attributes"), weights, rows, INFLUENCES_PER_SET);
    }
    for (size_t v = 0; v < rows.count; v++) {
        detent_mat4 mean;
        if (!blend(shape, &sets, v, &mean))
            continue;
        vec_store(positions, v, detent_mat4_point(mean, vec_at(positions, v)));
        if (normals)
            vec_store(normals, v, vec_normal_through(&mean, vec_at(normals, v)));
    }
    for (size_t set = 0; set < MOST_SETS; set++) {
        free(sets.joints[set]);
        free(sets.weights[set]);
    }
}

void deform(const gltf_file *file, const json_t *item, const deformation *shape, row_set rows,
            float *positions, float *normals) {
    morph(file, item, shape, rows, "POSITION", positions);
    morph(file, item, shape, rows, "NORMAL", normals);
    if (shape->joints.count)
        skin(file, item, shape, rows, positions, normals);
}
