/* Skinned and morphed meshes stand where other readers put them, before and after every edit. */
#include "scenes.h"

#include "base/points.h"

#include <stdlib.h>

/* A figure 1.8 m tall whose joints count in centimetres: two feet on the hips, and a head shared by both
 * joints. */
static const struct {
    float positions[3][3], normals[3][3];
    uint8_t joints[3][4];
    float weights[3][4], bind[2][16], bulge[3][3];
} FIGURE = {{{0, 0, 0}, {1, 0, 0}, {0, 1.8F, 0}},
            {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
            {{0}, {0}, {1, 0}},
            {{1}, {1}, {0.75F, 0.25F}},
            {{100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1},
             {100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, -150, 0, 1}},
            {{0, 0, 0}, {2, 0, 0}, {0, 0, 0}}};

#define HIPS "{'name':'hips','children':[1]},{'name':'neck','translation':[0,150,0]},"
#define BODY "{'name':'body','mesh':0,'skin':0"
#define ARMATURE "{'name':'armature','scale':[0.01,0.01,0.01],'children':"

/* The ways that exporters lay out a mesh and its skeleton. */
static const char *const LAYOUTS[] = {
    "'scenes':[{'nodes':[3]}],'nodes':[" HIPS BODY "}," ARMATURE "[0,2]}]",
    "'scenes':[{'nodes':[3,2]}],'nodes':[" HIPS BODY ",'translation':[7,0,0]}," ARMATURE "[0]}]",
    "'scenes':[{'nodes':[2]}],'nodes':[" HIPS BODY ",'children':[3]}," ARMATURE "[0]}]",
    "'scenes':[{'nodes':[3]}],'nodes':[{'name':'hips','children':[1,2]},{'name':'neck','translation':[0,150,"
    "0]}," BODY "}," ARMATURE "[0]}]",
    "'scenes':[{'nodes':[3,2,4]}],'nodes':[" HIPS BODY "}," ARMATURE
    "[0]},{'name':'coat','mesh':0,'skin':1}]",
};
enum {
    LAYOUT_COUNT = sizeof LAYOUTS / sizeof *LAYOUTS,
    TWO_MESHES = LAYOUT_COUNT - 1
};

static void put_figure(const char *layout, const char *mesh_weights) {
    json_t *keys = json_sprintf(
        "%s,'skins':[{'joints':[0,1],'inverseBindMatrices':4,'skeleton':0},{'joints':[0,1],'"
        "inverseBindMatrices':4}],"
        "'meshes':[{'weights':[%s],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'"
        "WEIGHTS_0':3},'targets':[{'POSITION':5}]}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1."
        "7999999523162842,0]},"
        "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC3'},{'bufferView':2,'componentType':5121,'"
        "count':3,'type':'VEC4'},"
        "{'bufferView':3,'componentType':5126,'count':3,'type':'VEC4'},{'bufferView':4,'componentType':5126,'"
        "count':2,'type':'MAT4'},"
        "{'bufferView':5,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[2,0,0]}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':36},{'buffer':"
        "0,'byteOffset':72,'byteLength':12},"
        "{'buffer':0,'byteOffset':84,'byteLength':48},{'buffer':0,'byteOffset':132,'byteLength':128},{'"
        "buffer':0,'byteOffset':260,'byteLength':36}]",
        layout, mesh_weights);
    put_gltf("figure.gltf", json_string_value(keys), &FIGURE, sizeof FIGURE);
    json_decref(keys);
}

static document *open_figure(size_t layout) {
    put_figure(LAYOUTS[layout], "0");
    return must_open("figure.gltf");
}

static detent_vec3 drawn_vertex(const document *doc, document_node node, size_t vertex) {
    document_primitive part;
    assert_true(document_primitive_read(doc, document_mesh_of(doc, node), 0, &part));
    detent_vec3 point = detent_mat4_point(document_world(doc, node), vec_at(part.positions, vertex));
    document_primitive_free(&part);
    return point;
}

/* As glTF's specification has it, from the joints alone. */
static detent_vec3 skinned_vertex(const document *doc, const json_t *skin, size_t vertex) {
    detent_vec3 sum = {0};
    for (size_t i = 0; i < 2; i++) {
        size_t joint = FIGURE.joints[vertex][i],
               node = json_as_index(json_array_get(json_object_get(skin, "joints"), joint));
        detent_mat4 bind;
        for (size_t k = 0; k < 16; k++)
            bind.m[k] = FIGURE.bind[joint][k];
        detent_vec3 point = detent_mat4_point(document_world(doc, (document_node)node + 1),
                                              detent_mat4_point(bind, vec_at(FIGURE.positions[0], vertex)));
        sum = vec_add(sum, vec_scale(point, FIGURE.weights[vertex][i]));
    }
    return sum;
}

static void assert_close(detent_vec3 actual, detent_vec3 expected) {
    assert_near3(actual, expected, 1e-4 * (1 + vec_length(expected)));
}

/* Each mesh is drawn and snapped where the saved file's joints put it. */
static void assert_as_other_readers_see_it(document *doc) {
    must_save(doc, "saved.gltf");
    document *saved = must_open("saved.gltf");
    json_t *tree = get_tree("saved.gltf");
    for (document_node x = document_next(doc, 0, 0), y = document_next(saved, 0, 0); x;
         x = document_next(doc, x, 0), y = document_next(saved, y, 0)) {
        const json_t *skin = item_of(tree, "skins", json_get_index(item_of(tree, "nodes", y - 1), "skin"));
        detent_vec3 middle = {0}, min, max;
        for (size_t vertex = 0; skin && vertex < 3; vertex++) {
            assert_close(drawn_vertex(doc, x, vertex), skinned_vertex(saved, skin, vertex));
            middle = vec_add(middle, vec_scale(skinned_vertex(saved, skin, vertex), 1.0 / 3));
        }
        if (skin && document_bounds(doc, x, false, &min, &max)) {
            detent_box box = {min, max};
            box_include(&box, middle);
            assert_close(box.min, min);
            assert_close(box.max, max);
        }
    }
    json_decref(tree);
    document_destroy(saved);
}

static void a_figure_stands_where_its_joints_put_it(void **state) {
    (void)state;
    for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        document *doc = open_figure(layout);
        assert_bounds(doc, 0, V(0, 0, 0), V(1, 1.8, 0));
        assert_int_not_equal(ray_node(doc, V(0.1, 1.5, 5), V(0, 0, -1), NULL), 0);
        document_node added = document_add_model(doc, 0, NULL, "figure.gltf", NULL);
        size_t meshes = document_mesh_count(doc);
        move_to(doc, added, 1000.1, 0, 0);
        assert_bounds(doc, added, V(1000.1, 0, 0), V(1001.1, 1.8, 0));
        assert_int_equal(document_mesh_count(doc), meshes);
        document_destroy(doc);
    }
}

static void moving_the_mesh_moves_its_joints(void **state) {
    (void)state;
    for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        document *doc = open_figure(layout);
        document_node body = must_find(doc, "body");
        detent_mat4 back;
        assert_ok(detent_mat4_invert(document_world(doc, body), &back));
        detent_vec3 head = detent_mat4_point(back, V(0, 1.8, 0));
        test_random random = {layout};
        for (int update = 0; update < 3; update++) {
            detent_transform pose = random_transform(&random, 5);
            assert_true(document_set_transform(doc, body, &pose));
            detent_mat4 wanted = detent_mat4_from_transform(pose);
            if (layout == 0 || layout == 3)
                wanted = detent_mat4_multiply(detent_mat4_from_transform((detent_transform){
                                                  V(0, 0, 0), {0, 0, 0, 1}, V(0.01, 0.01, 0.01)}),
                                              wanted);
            assert_close(drawn_vertex(doc, body, 2), detent_mat4_point(wanted, head));
        }
        assert_as_other_readers_see_it(doc);
        document_rollback(doc);
        assert_bounds(doc, 0, V(0, 0, 0), V(1, 1.8, 0));
        document_destroy(doc);
    }
}

static void parts_that_move_together_move_once(void **state) {
    (void)state;
    const char *pairs[][2] = {{"body", "coat"}, {"body", "armature"}, {"armature", "coat"}};
    for (size_t i = 0; i < 3; i++) {
        document *doc = open_figure(TWO_MESHES);
        document_node nodes[] = {must_find(doc, pairs[i][0]), must_find(doc, pairs[i][1])};
        detent_transform poses[] = {document_transform(doc, nodes[0]), document_transform(doc, nodes[1])};
        const detent_object *followers;
        size_t count;
        assert_true(document_followers(doc, nodes, 2, &followers, &count));
        assert_int_equal(count, 1);
        for (int x = 1; x <= 3; x++) {
            poses[0].translation.x = poses[1].translation.x = x;
            assert_true(document_set_transforms(doc, nodes, poses, 2));
            assert_bounds(doc, 0, V(x, 0, 0), V(x + 1, 1.8, 0));
        }
        assert_true(document_delete_all(
            doc,
            (document_node[]){must_find(doc, "armature"), must_find(doc, "body"), must_find(doc, "coat")},
            3));
        document_destroy(doc);
    }
}

static void a_joint_bends_the_mesh_and_leaves_no_meshes_behind(void **state) {
    (void)state;
    document *doc = open_figure(0);
    document_node neck = must_find(doc, "neck"), body = must_find(doc, "body");
    for (int x = 1; x <= 40; x++)
        move_to(doc, neck, 0, 150, 10 * x);
    assert_bounds(doc, body, V(0, 0, 0), V(1, 1.8, 3));
    assert_in_range(document_mesh_count(doc), 2, 3);
    assert_true(
        document_set_transform(doc, must_find(doc, "hips"),
                               &(detent_transform){V(0, 0, 0), {0, sqrt(0.5), 0, sqrt(0.5)}, V(1, 1, 1)}));
    document_primitive part;
    assert_true(document_primitive_read(doc, document_mesh_of(doc, body), 0, &part));
    detent_mat4 world = document_world(doc, body);
    assert_near3(vec_normal_through(&world, vec_at(part.normals, 0)), V(1, 0, 0), 1e-6);
    document_primitive_free(&part);
    assert_null(document_face_create(doc, body, 0));
    assert_contains(document_last_error(doc), "shaped by its skin");
    document_destroy(doc);
}

static void a_copy_of_the_mesh_alone_can_stand_elsewhere(void **state) {
    (void)state;
    for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        document *doc = open_figure(layout);
        document_node body = must_find(doc, "body"), copy = document_duplicate(doc, body);
        detent_transform pose = document_transform(doc, copy);
        pose.translation.z += layout == 0 || layout == 3 ? 500 : 5;
        assert_true(document_set_transform(doc, copy, &pose));
        assert_bounds(doc, body, V(0, 0, 0), V(1, 1.8, 0));
        assert_bounds(doc, copy, V(0, 0, 5), V(1, 1.8, 5));
        assert_as_other_readers_see_it(doc);
        document_destroy(doc);
    }
}

static void edit_figure(document *doc, test_random *random) {
    document_node node = random_node(doc, random), other = random_node(doc, random);
    detent_transform pose = random_transform(random, 5);
    uint32_t choice = random_below(random, 6);
    if (choice == 0)
        document_duplicate(doc, node);
    else if (choice == 1)
        document_delete(doc, node);
    else if (choice == 2)
        document_reparent(doc, node, other);
    else if (choice == 3)
        document_add_model(doc, node, NULL, "figure.gltf", NULL);
    else
        document_set_transform(doc, node, &pose);
}

static void any_edit_and_its_undo_agree_with_the_saved_joints(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4 * (size_t)LAYOUT_COUNT; seed++) {
        test_random random = {seed};
        document *doc = open_figure(seed % LAYOUT_COUNT);
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < 3; i++)
                edit_figure(doc, &random);
            document_change *change = document_take_change(doc);
            for (uint32_t toggles = change ? random_below(&random, 3) : 0; toggles; toggles--)
                assert_true(document_toggle_change(doc, change));
            document_change_destroy(change);
            assert_as_other_readers_see_it(doc);
        }
        document_destroy(doc);
    }
}

static void default_morph_weights_shape_each_node(void **state) {
    (void)state;
    put_figure("'scenes':[{'nodes':[3,2,4,5]}],'nodes':[" HIPS BODY "}," ARMATURE "[0]},"
               "{'name':'own','mesh':0,'weights':[1]},{'name':'none','mesh':0,'weights':[0]}]",
               "0.5");
    document *doc = reopen(must_open("figure.gltf"), "saved.glb");
    assert_bounds(doc, must_find(doc, "body"), V(0, 0, 0), V(2, 1.8, 0));
    assert_bounds(doc, must_find(doc, "own"), V(0, 0, 0), V(3, 1.8, 0));
    assert_bounds(doc, must_find(doc, "none"), V(0, 0, 0), V(1, 1.8, 0));
    assert_int_equal(document_mesh_of(doc, document_duplicate(doc, must_find(doc, "own"))),
                     document_mesh_of(doc, must_find(doc, "own")));
    must_save(doc, "saved.glb");
    json_t *tree = get_tree("saved.glb");
    assert_int_equal(count_of(tree, "meshes"), 1);
    json_decref(tree);
    document_destroy(doc);
}

static void a_model_whose_joints_are_not_in_its_scene_is_refused(void **state) {
    (void)state;
    put_figure("'scenes':[{'nodes':[2]}],'nodes':[" HIPS BODY "}]", "0");
    document *doc = document_create();
    assert_int_equal(document_add_model(doc, 0, NULL, "figure.gltf", NULL), 0);
    assert_contains(document_last_error(doc),
                    "figure.gltf: nodes[2]: the skinned mesh \"body\" has a joint that is not in its scene");
    must_save(doc, "empty.gltf");
    json_t *tree = get_tree("empty.gltf");
    assert_int_equal(json_object_size(tree), 1);
    json_decref(tree);
    document_destroy(doc);
}

static void the_clipboard_takes_a_mesh_with_its_skeleton(void **state) {
    (void)state;
    for (size_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        document *doc = open_figure(layout);
        move_to(doc, must_find(doc, "neck"), 0, 150, 400);
        doc = paste_elsewhere(doc, must_find(doc, "body"));
        assert_bounds(doc, 0, V(0, 0, 0), V(1, 1.8, 3));
        assert_as_other_readers_see_it(doc);
        document_destroy(doc);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(a_figure_stands_where_its_joints_put_it),
        file_test(moving_the_mesh_moves_its_joints),
        file_test(parts_that_move_together_move_once),
        file_test(a_joint_bends_the_mesh_and_leaves_no_meshes_behind),
        file_test(a_copy_of_the_mesh_alone_can_stand_elsewhere),
        file_test(any_edit_and_its_undo_agree_with_the_saved_joints),
        file_test(default_morph_weights_shape_each_node),
        file_test(a_model_whose_joints_are_not_in_its_scene_is_refused),
        file_test(the_clipboard_takes_a_mesh_with_its_skeleton),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
