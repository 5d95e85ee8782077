#include "scenes.h"

document_node random_node(const document *doc, test_random *random) {
    size_t count = 0;
    for (document_node n = document_next(doc, 0, 0); n; n = document_next(doc, n, 0))
        count++;
    document_node node = 0;
    for (uint32_t steps = random_below(random, count + 1); steps; steps--)
        node = document_next(doc, node, 0);
    return node;
}

static document_mesh random_mesh(document *doc, test_random *random) {
    static const float heights[] = {0, 1, 0, 2, 0.5F, 1}, palette[] = {0, 0, 0, 0, 1, 0, 0, 1};
    static const float outline[] = {0, 0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0};
    static const uint32_t corners[] = {0, 1, 2, 3, 4, 5, 0, 3, 4}, sizes[] = {6, 2, 1};
    static const uint8_t cells[] = {1, 0, 1, 1};
    document_look look = {"painted", {1, 0.5F, 1, 1}, random_below(random, 2), PIXEL_PNG, sizeof PIXEL_PNG};
    switch (random_below(random, 5)) {
    case 0:
        return document_make_terrain(doc, &(document_terrain){3, 2, 1, 0.3, heights, NULL, look});
    case 1:
        return document_make_voxels(doc, &(document_voxels){{2, 2, 1}, 0.1, cells, palette, {0}});
    case 2:
        return document_make_mesh(doc, &(document_geometry){.vertex_count = 6,
                                                            .positions = outline,
                                                            .indices = corners,
                                                            .index_count = 9,
                                                            .polygon_sizes = sizes,
                                                            .polygon_count = 3});
    default:
        return document_make_shape(doc, random_below(random, DOCUMENT_SHAPE_COUNT), &look);
    }
}

static void add_at_random(document *doc, document_node parent, test_random *random) {
    detent_transform poses[2];
    poses[0] = random_transform(random, 5);
    poses[1] = random_transform(random, 5);
    switch (random_below(random, 5)) {
    case 0:
        document_add_model(doc, parent, NULL, "rich.gltf", NULL);
        break;
    case 1:
        document_add_instances(doc, parent, "many", random_mesh(doc, random), poses, 2);
        break;
    case 2:
        document_set_active_grid(doc, document_add_grid(doc, parent, "grid", V(1, 2, 3)));
        break;
    case 3:
        document_add_widget(doc, 0, "widget", &(document_widget){{1, 2}, {0.5, 4}, 15, true, false});
        break;
    default:
        document_add(doc, parent, "added", random_mesh(doc, random));
    }
}

static void extrude(document *doc, document_node node) {
    document_face *face = document_face_create(doc, node, 0);
    if (face) {
        assert_true(document_extrude(doc, face, V(0, 1, 0)));
        assert_true(document_extrude(doc, face, face->normal));
    }
    document_face_destroy(face);
}

static void set_property_at_random(document *doc, document_node node, test_random *random) {
    bool flag = random_below(random, 2);
    switch (random_below(random, 6)) {
    case 0:
        document_set_hidden(doc, node, flag);
        break;
    case 1:
        document_set_snap_target(doc, node, flag);
        break;
    case 2:
        document_set_name(doc, node, flag ? "100% \"new\" %s\n" : NULL);
        break;
    case 3:
        document_set_proxy(doc, node, flag ? random_mesh(doc, random) : 0);
        break;
    case 4:
        document_set_sockets(doc, node, &(document_socket){"door", V(1, 0, 0), {0, 1, 0, 0}}, flag);
        break;
    default:
        document_set_alignment(doc, node, random_below(random, 4));
    }
}

void edit_at_random(document *doc, test_random *random) {
    document_node node = random_node(doc, random);
    detent_transform pose = random_transform(random, 5);
    switch (random_below(random, 9)) {
    case 0:
        document_delete(doc, node);
        break;
    case 1:
        document_duplicate(doc, node);
        break;
    case 2:
        document_reparent(doc, node, random_node(doc, random));
        break;
    case 3:
        document_set_transform(doc, node, &pose);
        break;
    case 4:
        extrude(doc, node);
        break;
    case 5:
    case 6:
        set_property_at_random(doc, node, random);
        break;
    default:
        add_at_random(doc, node, random);
    }
}
