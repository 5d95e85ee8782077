/* Faces: a polygon, or all triangles that flat edges join. */
#include "geometry/beam.h"
#include "geometry/mesh.h"

uint32_t detent__mesh_region(const dt_mesh *mesh, const dt_topology *topology, uint32_t seed, uint8_t *taken,
                             uint32_t *triangles) {
    const dt_soup *soup = &mesh->tree.soup;
    uint32_t count = 0;
    for (uint32_t piece = seed;
         piece < soup->count && dt_soup_source(soup, piece) == dt_soup_source(soup, seed); piece++) {
        taken[piece] = true;
        triangles[count++] = piece;
    }
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t across = topology->across[3 * triangles[done] + k];
            if (across < DT_ACROSS_EDGE && !taken[across / 3]) {
                taken[across / 3] = true;
                triangles[count++] = across / 3;
            }
        }
    }
    return count;
}

/* A face is never quite flat. This moves a point along the normal onto it, lest the face hide its own centre.
 */
static detent_vec3 onto_face(const dt_mesh *mesh, const uint32_t *triangles, uint32_t count,
                             detent_vec3 point, detent_vec3 normal) {
    dt_beam beam;
    detent__beam_init(&beam, point, normal, mesh->tree.magnitude, 0x1p-36 * mesh->tree.magnitude);
    double nearest = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        dt_triangle triangle;
        double distance;
        if (dt_mesh_live(mesh, triangles[i], &triangle) &&
            detent__beam_meets(&beam, triangle.at, &distance) && fabs(distance) < fabs(nearest)) {
            nearest = distance;
        }
    }
    return nearest == HUGE_VAL || fabs(nearest) < beam.slack ? point : dt_add_scaled(point, normal, nearest);
}

/* The centre of the face's area. False if it has none. */
static bool center_of_face(const dt_mesh *mesh, const uint32_t *triangles, uint32_t count,
                           detent_vec3 *center) {
    detent_vec3 from = {0, 0, 0};
    detent_vec3 moment = {0, 0, 0};
    detent_vec3 normal = {0, 0, 0};
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        dt_triangle triangle;
        if (!dt_mesh_live(mesh, triangles[i], &triangle)) {
            continue;
        }
        from = area > 0 ? from : triangle.at[0];
        detent_vec3 cross = dt_triangle_cross(triangle.at);
        double size = dt_length(cross);
        const detent_vec3 *at = triangle.at;
        moment = dt_add_scaled(
            moment, dt_add(dt_add(dt_sub(at[0], from), dt_sub(at[1], from)), dt_sub(at[2], from)), size);
        normal = dt_add_scaled(normal, cross, dt_dot(cross, normal) < 0 ? -1 : 1);
        area += size;
    }
    if (!(area > 0)) {
        return false;
    }
    *center = dt_add(from, dt_vec3(moment.x / (3 * area), moment.y / (3 * area), moment.z / (3 * area)));
    *center = count > 1 ? onto_face(mesh, triangles, count, *center, dt_normalize(normal)) : *center;
    return true;
}

bool detent__find_face_centers(const dt_mesh *mesh, const dt_topology *topology, dt_marks *marks) {
    dt_memory *memory = mesh->tree.memory;
    uint32_t total = mesh->tree.soup.count;
    uint8_t *taken = DT_NEW(memory, uint8_t, total);
    uint32_t *triangles = detent__allocate(memory, total, sizeof *triangles);
    bool room = taken && triangles;
    for (uint32_t seed = 0; room && seed < total; seed++) {
        detent_vec3 center;
        if (!taken[seed] &&
            center_of_face(mesh, triangles, detent__mesh_region(mesh, topology, seed, taken, triangles),
                           &center)) {
            room = detent__marks_add(marks, center, seed);
        }
    }
    DT_RELEASE(memory, triangles, total);
    DT_RELEASE(memory, taken, total);
    return room;
}
