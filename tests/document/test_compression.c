/* Draco and meshopt files open like plain ones, and what was not edited is saved as it was. */
#include "files.h"

#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

/* A rectangle of 2 by 1 with the normal (0, 0.6, 0.8), through draco_encoder. */
static const char RECTANGLE[] =
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgEBCQMAAQMBAQEADAMBIAEQHwEQAwAUkAjA/wEgAAAAAAD/"
    "BwAAAAAAAAAAAAAAAAAAAAAAQAsGAwEBATfXAUABAP8AAAB/AAAA/wJEQAg=";

/* Two meshes, each with its own copy of the data. The second has its byte `damaged` inverted, unless that is
 * 0. */
static void put_draco(size_t damaged) {
    enum {
        SIZE = 119,
        SECOND = 120
    };
    size_t size = 0;
    uint8_t *once = base64_decode(RECTANGLE, &size), twice[SECOND + SIZE] = {0};
    memcpy(twice, once, SIZE);
    memcpy(twice + SECOND, once, SIZE);
    twice[SECOND + damaged] ^= damaged ? 0xFF : 0;
    free(once);
#define MESH(view) \
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2,'extensions':{'KHR_draco_mesh_" \
    "compression':{'bufferView':" #view ",'attributes':{'POSITION':0,'NORMAL':1}}}}]}"
    put_gltf(
        "draco.gltf",
        "'extensionsUsed':['KHR_draco_mesh_compression'],'extensionsRequired':['KHR_draco_mesh_compression'],"
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0},{'mesh':1,'translation':[5,0,0]}],'meshes':[" MESH(
            0) "," MESH(1) "],"
                           "'accessors':[{'componentType':5126,'count':4,'type':'VEC3','min':[0,0,0],'max':["
                           "2,1,0]},{'componentType':5126,'count':4,'type':'VEC3'},{'componentType':5123,'"
                           "count':6,'type':'SCALAR'}],"
                           "'bufferViews':[{'buffer':0,'byteLength':119},{'buffer':0,'byteOffset':120,'"
                           "byteLength':119}]",
        twice, sizeof twice);
}

static void assert_extent(const document *doc, document_node root, detent_vec3 min, detent_vec3 max) {
    detent_vec3 low, high;
    assert_true(document_bounds(doc, root, false, &low, &high));
    assert_near3(low, min, 2e-3);
    assert_near3(high, max, 2e-3);
}

static void assert_same_tree(const char *path, const char *other) {
    json_t *a = get_tree(path), *b = get_tree(other);
    assert_true(json_equal(a, b));
    json_decref(a);
    json_decref(b);
}

static bool needs(const char *path, const char *part) {
    json_t *tree = get_tree(path);
    char *list = json_dumps(json_object_get(tree, "extensionsRequired"), 0);
    bool found = list && strstr(list, part);
    free(list);
    json_decref(tree);
    return found;
}

static void draco_opens_and_is_saved_as_it_was(void **state) {
    (void)state;
    put_draco(0);
    document *doc = reopen(must_open("draco.gltf"), "same.gltf");
    assert_same_tree("same.gltf", "draco.gltf");
    assert_totals(doc, 8, 8, 4);
    assert_extent(doc, 0, V(0, 0, 0), V(7, 1, 0));
    document_primitive part;
    assert_true(document_primitive_read(doc, 1, 0, &part));
    assert_near3(V(part.normals[0], part.normals[1], part.normals[2]), V(0, 0.6, 0.8), 0.02);
    document_primitive_free(&part);
    document_destroy(doc);
}

static void only_an_edited_draco_mesh_becomes_plain(void **state) {
    (void)state;
    put_draco(0);
    document *doc = must_open("draco.gltf");
    document_face *face = document_face_create(doc, 1, 0);
    assert_true(face && document_extrude(doc, face, V(0, 0, 3)));
    document_face_destroy(face);
    doc = reopen(doc, "half.glb");
    assert_true(needs("half.glb", "draco"));
    assert_extent(doc, 0, V(0, 0, 0), V(7, 1, 3));
    assert_true(document_delete(doc, 2));
    document_destroy(reopen(doc, "plain.glb"));
    assert_false(needs("plain.glb", "draco"));
}

static void damaged_draco_is_refused_by_its_place(void **state) {
    (void)state;
    put_draco(1);
    assert_refused("draco.gltf", "meshes[1]: primitives[0]: its Draco data cannot be read");
}

/* A ball and a box, packed by meshoptimizer's own tool with these options. */
static void put_meshopt(const char *name, const char *options) {
    document *doc = document_create();
    document_add(doc, 0, "ball", document_make_shape(doc, DOCUMENT_SPHERE, NULL));
    move_to(doc,
            document_add(doc, 0, "box",
                         document_make_shape(doc, DOCUMENT_CUBE,
                                             &(document_look){.name = "red", .color = {1, 0, 0, 1}})),
            5, 0, 0);
    must_save(doc, "source.glb");
    document_destroy(doc);
    char command[128];
    snprintf(command, sizeof command, "gltfpack -i source.glb -o %s -kn %s", name, options);
    assert_int_equal(system(command), 0);
}

static void meshopt_opens_and_is_saved_as_it_was(void **state) {
    (void)state;
    const char *options[] = {"-c", "-cc", "-c -noq", "-cf"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        put_meshopt("packed.gltf", options[i]);
        document_destroy(reopen(must_open("packed.gltf"), "same.gltf"));
        remove("packed.fallback.bin"); /* A reader that decompresses does not need it. */
        document *doc = must_open("same.gltf");
        assert_same_tree("same.gltf", "packed.gltf");
        assert_extent(doc, 0, V(-0.5, -0.5, -0.5), V(5.5, 0.5, 0.5));
        document_destroy(doc);
    }
}

static void meshopt_survives_edits_in_both_formats(void **state) {
    (void)state;
    const char *options[] = {"-cc", "-cf"}, *saves[] = {"less.glb", "less.gltf"};
    for (size_t i = 0; i < 4; i++) {
        put_meshopt("packed.glb", options[i / 2]);
        document *doc = must_open("packed.glb");
        assert_true(document_delete(doc, must_find(doc, "ball")));
        move_to(doc, document_add(doc, 0, "new", document_make_shape(doc, DOCUMENT_CUBE, NULL)), 2, 0, 0);
        doc = reopen(doc, saves[i % 2]);
        assert_int_equal(needs(saves[i % 2], "meshopt"), i < 2);
        assert_totals(doc, 16, 24, 24);
        assert_extent(doc, 0, V(1.5, -0.5, -0.5), V(5.5, 0.5, 0.5));
        document_destroy(doc);
    }
}

static void false_meshopt_claims_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *key;
        json_int_t value;
        const char *cause;
    } faults[] = {{"byteStride", 6, "do not fit"},
                  {"count", 100000000, "do not fit"},
                  {"byteOffset", 1 << 20, "outside"},
                  {"byteLength", 40, "damaged"}};
    put_meshopt("packed.gltf", "-cc");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        json_t *tree = get_tree("packed.gltf");
        json_put(json_get_path(item_of(tree, "bufferViews", 0), "extensions/EXT_meshopt_compression"),
                 faults[i].key, json_integer(faults[i].value));
        put_tree("false.gltf", tree);
        assert_refused("false.gltf", faults[i].cause);
    }
}

static void an_added_model_does_not_make_the_scene_need_a_decoder(void **state) {
    (void)state;
    put_draco(0);
    put_meshopt("packed.glb", "-cc");
    document *doc = document_create();
    assert_true(document_add_model(doc, 0, NULL, "draco.gltf", NULL) &&
                document_add_model(doc, 0, NULL, "packed.glb", NULL));
    assert_int_equal(document_warning_count(doc), 0);
    doc = reopen(doc, "level.glb");
    assert_false(needs("level.glb", "compression"));
    assert_extent(doc, 0, V(-0.5, -0.5, -0.5), V(7, 1, 0.5));
    document_destroy(doc);
}

static void the_clipboard_takes_compressed_meshes(void **state) {
    (void)state;
    put_draco(0);
    document *doc = paste_elsewhere(must_open("draco.gltf"), 2);
    assert_extent(doc, 0, V(5, 0, 0), V(7, 1, 0));
    document_destroy(doc);
    put_meshopt("packed.glb", "-cc");
    doc = must_open("packed.glb");
    doc = paste_elsewhere(doc, must_find(doc, "box"));
    assert_extent(doc, 0, V(4.5, -0.5, -0.5), V(5.5, 0.5, 0.5));
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(draco_opens_and_is_saved_as_it_was),
        file_test(only_an_edited_draco_mesh_becomes_plain),
        file_test(damaged_draco_is_refused_by_its_place),
        file_test(meshopt_opens_and_is_saved_as_it_was),
        file_test(meshopt_survives_edits_in_both_formats),
        file_test(false_meshopt_claims_are_refused),
        file_test(an_added_model_does_not_make_the_scene_need_a_decoder),
        file_test(the_clipboard_takes_compressed_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
