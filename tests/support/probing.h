/* Meshes and probes on a rig. */
#ifndef TEST_PROBING_H
#define TEST_PROBING_H

#include "support/meshes.h"
#include "support/rig.h"

detent_mesh rig_add_mesh(rig *r, detent_mesh_desc desc);
/* Copies and frees the mesh. */
detent_mesh rig_take_mesh(rig *r, oracle_mesh mesh);
/* Adds an object without a parent. */
detent_object rig_show(rig *r, detent_mesh mesh, detent_transform pose);
/* The same for a new mesh with a line for each two vertices. */
detent_object rig_show_lines(rig *r, const float *positions, size_t vertices);
detent_mesh_info rig_count(const rig *r, detent_mesh mesh);

/* Fills in the size, the view and the settings. */
detent_hit rig_probe_with(const rig *r, detent_probe_desc desc);
/* Turns on these elements alone, and aims a little beside a point. */
detent_hit rig_probe(rig *r, uint32_t elements, double x, double y, double z);
detent_ray_hit rig_cast(const rig *r, detent_vec3 origin, detent_vec3 direction, const detent_filter *filter);

#define assert_hit(hit, kind, x, y, z) \
    do { \
        detent_hit checked = (hit); \
        assert_int_equal(checked.element, kind); \
        assert_near3(checked.point, dt_vec3(x, y, z), 1e-6); \
    } while (0)
#define assert_no_hit(hit) assert_int_equal((hit).element, DETENT_ELEMENT_NONE)
/* Aims beside a point with one kind on, and expects that point. */
#define assert_offers(r, kind, x, y, z) assert_hit(rig_probe(r, kind, x, y, z), kind, x, y, z)

#endif
