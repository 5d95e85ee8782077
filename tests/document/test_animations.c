/* Animations stay with their nodes through duplication, moves, reparenting and adding. */
#include "scenes.h"

#include "base/points.h"
#include "document/model.h"
#include "gltf/accessor.h"
#include "gltf/animation.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    float times[2], slide[6][3];
    int16_t swing[2][4];
    float grow[2][3], corners[3][3];
} KEYS = {{0, 1},
          {{0, 0, 0}, {1, 2, 3}, {4, 0, 1}, {0, 5, 0}, {2, 2, 3}, {0, 0, 0}},
          {{0, 0, 0, 32767}, {10923, 21845, 0, 21845}},
          {{1, 1, 1}, {1, 0.5F, 0.25F}},
          {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};

#define DATA \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]}," \
    "{'bufferView':1,'componentType':5126,'count':6,'type':'VEC3'},{'bufferView':2,'componentType':5122,'" \
    "normalized':true,'count':2,'type':'VEC4'}," \
    "{'bufferView':3,'componentType':5126,'count':2,'type':'VEC3'},{'bufferView':4,'componentType':5126,'" \
    "count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]}]," \
    "'bufferViews':[{'buffer':0,'byteLength':8},{'buffer':0,'byteOffset':8,'byteLength':72},{'buffer':0,'" \
    "byteOffset':80,'byteLength':16}," \
    "{'buffer':0,'byteOffset':96,'byteLength':24},{'buffer':0,'byteOffset':120,'byteLength':36}]"
#define POINTER(sampler, text) \
    "{'sampler':" #sampler \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" text "'}}}}"

/* The door slides on a cubic curve, swings and grows. The hatch shares its slide. */
static document *open_house(void) {
    put_gltf("house.gltf",
             "'scenes':[{'nodes':[0,1,2]}],'nodes':[{'name':'door','translation':[1,2,3],'rotation':[0.6,0,0,"
             "0.8],'scale':[1,2,3]},{'name':'hatch'},{'name':'house'}],"
             "'animations':[{'name':'open','samplers':[{'input':0,'output':1,'interpolation':'CUBICSPLINE'},{"
             "'input':0,'output':2},{'input':0,'output':3}],"
             "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':{'"
             "node':0,'path':'rotation'}},"
             "{'sampler':2,'target':{'node':0,'path':'scale'}},{'sampler':0,'target':{'node':1,'path':'"
             "translation'}}]}]," DATA,
             &KEYS, sizeof KEYS);
    return must_open("house.gltf");
}

/* NULL if no channel has that target. */
static float *keys_of(document *doc, document_node node, const char *property, size_t count, size_t width) {
    for (size_t i = 0; i < gltf_count(doc->file, GLTF_ANIMATION); i++) {
        const json_t *animation = gltf_item(doc->file, GLTF_ANIMATION, i);
        for (size_t k = 0; k < count_of(animation, "channels"); k++) {
            const json_t *channel = item_of(animation, "channels", k);
            channel_target target = channel_target_of(channel);
            size_t output =
                json_get_index(item_of(animation, "samplers", json_get_index(channel, "sampler")), "output");
            if (target.kind == GLTF_NODE && target.index == node - 1 &&
                strcmp(target.property, property) == 0)
                return accessor_floats(doc->file, output, (row_set){NULL, 0, count}, width, &doc->error);
        }
    }
    return NULL;
}

/* Where a point of the node is in the world, halfway along its slide and with its last other keys. */
static detent_vec3 played(document *doc, document_node node) {
    float *slide = keys_of(doc, node, "translation", 6, 3), *swing = keys_of(doc, node, "rotation", 2, 4),
          *grow = keys_of(doc, node, "scale", 2, 3);
    assert_non_null(slide);
    detent_transform pose = document_transform(doc, node);
    pose.translation = vec_add(vec_scale(vec_add(vec_at(slide, 1), vec_at(slide, 4)), 0.5),
                               vec_scale(vec_sub(vec_at(slide, 2), vec_at(slide, 3)), 0.125));
    pose.rotation = swing ? (detent_quat){swing[4], swing[5], swing[6], swing[7]} : pose.rotation;
    pose.scale = grow ? vec_at(grow, 1) : pose.scale;
    free(slide);
    free(swing);
    free(grow);
    return detent_mat4_point(document_world(doc, document_parent(doc, node)),
                             detent_mat4_point(detent_mat4_from_transform(pose), V(1, 2, -1)));
}

static void a_reparented_node_plays_where_it_did(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        test_random random = {seed};
        document *doc = open_house();
        detent_vec3 door = played(doc, 1), hatch = played(doc, 2);
        detent_transform pose = random_transform(&random, 10);
        pose.scale = V(pose.scale.x, copysign(pose.scale.x, pose.scale.y), pose.scale.x);
        assert_true(document_set_transform(doc, 3, &pose) && document_reparent(doc, 1, 3));
        assert_int_equal(document_warning_count(doc), 0);
        doc = reopen(doc, seed % 2 ? "moved.glb" : "moved.gltf");
        assert_near3(played(doc, 1), door, 1e-3);
        assert_near3(played(doc, 2), hatch, 0);
        document_destroy(doc);
    }
}

static void a_turning_node_under_an_uneven_scale_is_warned_of(void **state) {
    (void)state;
    document *doc = open_house();
    assert_true(document_set_transform(doc, 3, &(detent_transform){V(0, 0, 0), {0, 0, 0, 1}, V(3, 1, 1)}));
    detent_vec3 hatch = played(doc, 2);
    assert_true(document_reparent(doc, 2, 3) && document_warning_count(doc) == 0);
    assert_true(document_reparent(doc, 1, 3));
    assert_contains(document_warning(doc, 0), "changed the animation of \"door\"");
    doc = reopen(doc, "moved.gltf");
    assert_near3(played(doc, 2), hatch, 1e-5);
    document_destroy(doc);
}

static void a_duplicate_plays_where_it_is_put(void **state) {
    (void)state;
    document *doc = open_house();
    detent_vec3 door = played(doc, 1);
    document_node copy = document_duplicate(doc, 1);
    move_to(doc, copy, 11, 2, 3);
    document_node second = document_duplicate(doc, copy);
    move_to(doc, second, 21, 2, 3);
    document_change_destroy(document_take_change(doc));
    assert_int_not_equal(document_duplicate(doc, 2), 0);
    document_change *undone = document_take_change(doc);
    assert_true(document_toggle_change(doc, undone));
    document_change_destroy(undone);
    doc = reopen(doc, "copies.gltf");
    assert_int_equal(gltf_count(doc->file, GLTF_ANIMATION), 3);
    assert_near3(played(doc, 1), door, 0);
    assert_near3(played(doc, copy), vec_add(door, V(10, 0, 0)), 1e-5);
    assert_near3(played(doc, second), vec_add(door, V(20, 0, 0)), 1e-5);
    document_destroy(doc);
}

static void put_lamp(const char *path, const char *animations) {
    json_t *keys =
        json_sprintf("'extensionsUsed':['KHR_animation_pointer','KHR_lights_punctual','VENDOR_hum'],"
                     "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
                     "'scenes':[{'nodes':[0]}],'nodes':[{'name':'lamp','mesh':0,'extensions':{'KHR_lights_"
                     "punctual':{'light':0},'VENDOR_hum':{'gain':[1,1,1]}}}],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':4},'material':1}]}],'materials':[{'"
                     "name':'spare'},{'name':'bulb'}],%s" DATA,
                     animations);
    put_gltf(path, json_string_value(keys), &KEYS, sizeof KEYS);
    json_decref(keys);
}

static void assert_pointers(const char *path, const char *const *expected, size_t count) {
    json_t *tree = get_tree(path);
    size_t found = 0;
    for (size_t i = 0; i < count_of(tree, "animations"); i++)
        for (size_t k = 0; k < count_of(item_of(tree, "animations", i), "channels"); k++, found++) {
            const json_t *channel = item_of(item_of(tree, "animations", i), "channels", k);
            assert_string_equal(
                json_string_value(json_get_path(channel, "target/extensions/" ANIMATION_POINTER "/pointer")),
                found < count ? expected[found] : "");
        }
    assert_int_equal(found, count);
    json_decref(tree);
}

static void pointers_follow_their_targets_and_go_with_them(void **state) {
    (void)state;
    put_lamp("still.gltf", "");
    put_lamp(
        "blinking.gltf",
        "'animations':[{'samplers':[{'input':0,'output':3}],'channels':[" POINTER(
            0,
            "/materials/1/"
            "emissiveFactor") "," POINTER(0,
                                          "/materials/0/emissiveFactor") "," POINTER(0,
                                                                                     "/nodes/0/scale") "," POINTER(0,
                                                                                                                   "/nodes/0/extensions/VENDOR_hum/gain") "," POINTER(0,
                                                                                                                                                                      "/extensions/"
                                                                                                                                                                      "KHR_lights_"
                                                                                                                                                                      "punctual/"
                                                                                                                                                                      "lights/0/"
                                                                                                                                                                      "color") "]}]"
                                                                                                                                                                               ",");
    document *doc = document_create();
    document_node still = document_add_model(doc, 0, NULL, "still.gltf", NULL),
                  blinking = document_add_model(doc, 0, NULL, "blinking.gltf", NULL);
    doc = reopen(doc, "both.gltf");
    assert_pointers("both.gltf",
                    (const char *[]){"/materials/1/emissiveFactor", "/nodes/3/scale",
                                     "/extensions/KHR_lights_punctual/lights/1/color"},
                    3);
    assert_true(document_delete(doc, still) && document_add_model(doc, 0, NULL, "still.gltf", NULL));
    must_save(doc, "swapped.gltf");
    assert_pointers("swapped.gltf",
                    (const char *[]){"/materials/1/emissiveFactor", "/nodes/1/scale",
                                     "/extensions/KHR_lights_punctual/lights/1/color"},
                    3);
    assert_true(document_delete(doc, blinking));
    must_save(doc, "none.gltf");
    assert_pointers("none.gltf", NULL, 0);
    document_destroy(doc);
}

/* Equal bytes serve as positions, normals and keys, and equal accessors as times and as weights. */
static void shared_data_gets_a_stride_and_one_purpose(void **state) {
    (void)state;
    static const float data[3][3][3] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 1, 2}, {0, 1, 2}}};
#define THREE "'componentType':5126,'count':3,'type':"
#define VIEWS \
    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':36},{'buffer':0,'" \
    "byteOffset':72,'byteLength':12},{'buffer':0,'byteOffset':84,'byteLength':12}]"
    put_gltf("a.gltf",
             "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}],"
             "'accessors':[{'bufferView':0," THREE
             "'VEC3','min':[0,0,0],'max':[1,1,1]},{'bufferView':1," THREE "'VEC3'}]," VIEWS,
             data, sizeof data);
    put_gltf(
        "b.gltf",
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}"
        "]}]}],"
        "'animations':[{'samplers':[{'input':2,'output':1},{'input':2,'output':3}],'channels':[{'sampler':0,'"
        "target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':0,'path':'weights'}}]}],"
        "'accessors':[{'bufferView':0," THREE "'VEC3','min':[0,0,0],'max':[1,1,1]},{'bufferView':1," THREE
        "'VEC3'},"
        "{'bufferView':2," THREE "'SCALAR','min':[0],'max':[2]},{'bufferView':3," THREE
        "'SCALAR','min':[0],'max':[2]}]," VIEWS,
        data, sizeof data);
    document *doc = document_create();
    assert_int_not_equal(document_add_model(doc, 0, NULL, "a.gltf", NULL), 0);
    must_save(doc, "one.gltf");
    json_t *tree = get_tree("one.gltf");
    assert_int_equal(count_of(tree, "bufferViews"), 1);
    assert_int_equal(json_get_index(item_of(tree, "bufferViews", 0), "byteStride"), 12);
    json_decref(tree);
    assert_int_not_equal(document_add_model(doc, 0, NULL, "b.gltf", NULL), 0);
    document_destroy(reopen(doc, "two.gltf"));
    tree = get_tree("two.gltf");
    const json_t *animation = item_of(tree, "animations", 0), *weights = item_of(animation, "samplers", 1);
    assert_int_not_equal(json_get_index(weights, "input"), json_get_index(weights, "output"));
    size_t scales = json_get_index(
        item_of(tree, "accessors", json_get_index(item_of(animation, "samplers", 0), "output")),
        "bufferView");
    assert_null(json_object_get(item_of(tree, "bufferViews", scales), "byteStride"));
    for (size_t i = 0; i < 2; i++)
        assert_int_not_equal(json_get_index(item_of(tree, "accessors", i), "bufferView"), scales);
    json_decref(tree);
}

static void the_clipboard_takes_a_node_with_its_animation(void **state) {
    (void)state;
    document *doc = open_house();
    assert_true(document_reparent(doc, 1, 3));
    detent_vec3 door = played(doc, 1);
    move_to(doc, 3, 0, 7, 0);
    doc = paste_elsewhere(doc, 1);
    assert_near3(played(doc, 1), vec_add(door, V(0, 7, 0)), 1e-5);
    assert_int_equal(count_of(gltf_item(doc->file, GLTF_ANIMATION, 0), "channels"), 3);
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(a_reparented_node_plays_where_it_did),
        file_test(a_turning_node_under_an_uneven_scale_is_warned_of),
        file_test(a_duplicate_plays_where_it_is_put),
        file_test(pointers_follow_their_targets_and_go_with_them),
        file_test(shared_data_gets_a_stride_and_one_purpose),
        file_test(the_clipboard_takes_a_node_with_its_animation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
