#include "support/probing.h"

detent_mesh rig_add_mesh(rig *r, detent_mesh_desc desc) {
    detent_mesh mesh;
    desc.size = sizeof desc;
    assert_ok(detent_mesh_add(r->scene, &desc, &mesh));
    return mesh;
}

detent_mesh rig_take_mesh(rig *r, oracle_mesh mesh) {
    detent_mesh added = rig_add_mesh(r, mesh_desc(&mesh, false));
    oracle_mesh_free(&mesh);
    return added;
}

detent_object rig_show(rig *r, detent_mesh mesh, detent_transform pose) {
    return rig_child(r, (detent_object){0}, mesh, pose);
}

detent_object rig_show_lines(rig *r, const float *positions, size_t vertices) {
    detent_mesh_desc desc = {.topology = DETENT_LINES, .positions = positions, .vertex_count = vertices};
    return rig_show(r, rig_add_mesh(r, desc), pose_at(0, 0, 0));
}

detent_mesh_info rig_count(const rig *r, detent_mesh mesh) {
    detent_mesh_info info = DETENT_INIT(detent_mesh_info);
    assert_ok(detent_mesh_measure(r->scene, mesh, &info));
    return info;
}

detent_hit rig_probe_with(const rig *r, detent_probe_desc desc) {
    detent_hit hit = DETENT_INIT(detent_hit);
    detent_scratch *scratch;
    desc.size = sizeof desc;
    desc.view = &r->view;
    desc.settings = r->settings;
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_probe(r->scene, scratch, &desc, &hit));
    detent_scratch_destroy(scratch);
    return hit;
}

detent_hit rig_probe(rig *r, uint32_t elements, double x, double y, double z) {
    bool slides = elements & (DETENT_ELEMENT_EDGE | DETENT_ELEMENT_FACE);
    rig_elements(r, elements);
    return rig_probe_with(
        r, (detent_probe_desc){.aim = dt_add2(rig_pixel(r, dt_vec3(x, y, z)), dt_vec2(slides ? 0 : 1, 0))});
}

detent_ray_hit rig_cast(const rig *r, detent_vec3 origin, detent_vec3 direction,
                        const detent_filter *filter) {
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    detent_scratch *scratch;
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(detent_ray_closest(r->scene, scratch, &(detent_ray){origin, direction, 0}, filter, &hit));
    detent_scratch_destroy(scratch);
    return hit;
}
