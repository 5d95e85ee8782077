/* The centres of faces. */
#include "base/assert.h"
#include "geometry/beam.h"
#include "topology/chunk.h"
#include "topology/survey.h"

/*
 * What a triangle's byte says of its face. With FACE_HELD it has the centre on it, and three times the number
 * of the face's triangles before it is added, and the number after it. Each is at most MOST_BESIDE.
 */
enum {
    FACE_ELSEWHERE = 1,
    FACE_HELD = 2,
    MOST_BESIDE = 2
};

typedef struct face_center {
    detent_vec3 point;
    uint32_t holder; /* The triangle that it is on, or DT_NONE. */
} face_center;

/* A face is never quite flat. This moves a point along the normal onto it, lest the face hide its own centre.
 */
static face_center onto_face(const dt_mesh *mesh, const uint32_t *triangles, size_t count, detent_vec3 point,
                             detent_vec3 normal, detent_box box) {
    uint32_t holder = DT_NONE;
    dt_beam beam;
    detent__beam_init(&beam, point, normal, mesh->tree.magnitude, 0x1p-36 * mesh->tree.magnitude);
    /* The line meets the face's box only within this. */
    double far = 2 * dt_length(dt_sub(box.max, box.min));
    for (int axis = 0; axis < 3; axis++) {
        double size = dt_component(box.max, axis) - dt_component(box.min, axis) + dt_seam_gap(mesh);
        far = dt_min(far, size / dt_max(fabs(dt_component(normal, axis)), 1e-30));
    }
    detent_vec3 half = dt_add_scaled(dt_scale(dt_abs(normal), far), dt_vec3(1, 1, 1), dt_seam_gap(mesh));
    dt_bounds line = {dt_float4(dt_sub(point, half)), dt_float4(dt_add(point, half))};
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        dt_triangle triangle;
        double distance;
        dt_corners corners = dt_soup_locate(&mesh->tree.soup, triangles[i]);
        if (dt_bounds_meet(dt_triangle_bounds(corners), line) &&
            dt_mesh_live(mesh, triangles[i], &triangle) &&
            detent__beam_meets(&beam, triangle.at, &distance) && fabs(distance) < fabs(nearest)) {
            nearest = distance;
            holder = triangles[i];
        }
    }
    bool stays = holder == DT_NONE || fabs(nearest) < beam.slack;
    return (face_center){stays ? point : dt_add_scaled(point, normal, nearest), holder};
}

/* The centre of the face's area. False if it has none. */
static bool center_of_face(const dt_mesh *mesh, const uint32_t *triangles, size_t count,
                           face_center *center) {
    detent_vec3 from = {0, 0, 0};
    detent_vec3 moment = {0, 0, 0};
    detent_vec3 normal = {0, 0, 0};
    double area = 0;
    dt_bounds bounds = dt_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        dt_triangle triangle;
        if (!dt_mesh_live(mesh, triangles[i], &triangle)) {
            continue;
        }
        bounds = dt_bounds_union(bounds,
                                 dt_triangle_bounds(dt_soup_corners_at(&mesh->tree.soup, triangle.vertices)));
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
    detent_vec3 point =
        dt_add(from, dt_vec3(moment.x / (3 * area), moment.y / (3 * area), moment.z / (3 * area)));
    *center = count > 1
                  ? onto_face(mesh, triangles, count, point, dt_normalize(normal), dt_bounds_box(bounds))
                  : (face_center){point, triangles[0]};
    return true;
}

static bool list_face(dt_surveyor *surveyor, detent_vec3 center, uint32_t first) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    dt_mark *mark = DT_NEW(mesh->tree.memory, dt_mark, 1);
    if (!mark) {
        surveyor->out_of_memory = true;
        return false;
    }
    *mark = (dt_mark){.center = center, .half_edge = 3 * first, .bytes = sizeof *mark};
    dt_marks_add(mesh, &surveyor->survey->marks[DT_FACE_MARKS], mark);
    return true;
}

/* Whether a chunk knows at once that a triangle is a face by itself, as most of a curved surface are. */
static bool stands_alone(dt_lookup *lookup, uint32_t triangle) {
    dt_spot spot;
    if (dt_soup_traits(&lookup->mesh->tree.soup, triangle) ||
        !detent__chunk_edge(lookup, 3 * triangle, &spot)) {
        return false;
    }
    const uint16_t *twins = spot.chunk->triangles[spot.index / 4].twins;
    return !((twins[0] | twins[1] | twins[2]) & ~(DT_TWIN_CORNER | DT_TWIN_SMOOTH));
}

void detent__survey_face(dt_surveyor *surveyor, uint32_t triangle) {
    const dt_mesh *mesh = surveyor->lookup.mesh;
    if (!mesh->of_slivers && stands_alone(&surveyor->lookup, triangle)) {
        dt_survey_note(surveyor->survey, triangle, FACE_HELD << DT_FACE_SHIFT);
        return;
    }
    const uint32_t *triangles = detent__grow_face(surveyor, triangle);
    if (!triangles) {
        return;
    }
    size_t count = surveyor->region.count;
    uint32_t first = triangles[0];
    uint32_t last = triangles[count - 1];
    face_center center = {.holder = DT_NONE};
    bool found = center_of_face(mesh, triangles, count, &center);
    bool held = !mesh->of_slivers && center.holder != DT_NONE && last - first + 1 == count &&
                center.holder - first <= MOST_BESIDE && last - center.holder <= MOST_BESIDE;
    if (found && !held && !list_face(surveyor, center.point, first)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        unsigned state = FACE_ELSEWHERE;
        if (held && triangles[i] == center.holder) {
            state = FACE_HELD + 3 * (center.holder - first) + (last - center.holder);
        }
        dt_survey_note(surveyor->survey, triangles[i], state << DT_FACE_SHIFT);
    }
}

bool detent__near_center(dt_mesh *mesh, uint32_t triangle, dt_near_center *center, bool *out_of_memory) {
    if (mesh->of_slivers) {
        return false;
    }
    dt_survey *survey = detent__survey_of(mesh, DT_FACE_MARKS);
    if (survey && dt_survey_state(survey, triangle) >> DT_FACE_SHIFT == 0) {
        dt_surveyor surveyor = dt_surveyor_for(mesh, survey);
        detent__survey_face(&surveyor, triangle);
        *out_of_memory |= !detent__surveyor_finish(&surveyor);
    }
    *out_of_memory |= !survey;
    unsigned state = survey ? dt_survey_state(survey, triangle) >> DT_FACE_SHIFT : 0;
    if (state < FACE_HELD) {
        return false;
    }
    uint32_t first = triangle - (state - FACE_HELD) / 3;
    uint32_t last = triangle + (state - FACE_HELD) % 3;
    const uint32_t triangles[2 * MOST_BESIDE + 1] = {first, first + 1, first + 2, first + 3, first + 4};
    face_center found = {.holder = DT_NONE};
    center_of_face(mesh, triangles, last - first + 1, &found);
    DT_ASSERT(found.holder == triangle);
    *center = (dt_near_center){found.point, first};
    return true;
}
