/* Opening glTF: every form of data, files as people have them, and the refusal of broken ones. */
#include "files.h"

#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ASSET "'asset':{'version':'2.0'}"

static document_primitive primitive_of(const document *doc, const char *name, size_t index) {
    document_primitive part;
    assert_true(document_primitive_read(doc, document_mesh_of(doc, must_find(doc, name)), index, &part));
    return part;
}

static void strided_sparse_and_quantized_data(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    assert_bounds(doc, must_find(doc, "small"), V(-1.9, 0, 0), V(2.1, 2, 0));
    assert_bounds(doc, must_find(doc, "matrix"), V(5, 6, 1), V(15, 14, 7));
    assert_bounds(doc, must_find(doc, "posts"), V(0, 10, 0), V(5, 11, 0));
    assert_int_equal(ray_node(doc, V(2.5, 10.5, 9), V(0, 0, -1), NULL),
                     document_instance(doc, must_find(doc, "posts"), 1));
    assert_int_equal(document_find(doc, "elsewhere"), 0);
    assert_int_equal(document_warning_count(doc), 0);
    assert_false(document_modified(doc));
    document_destroy(doc);
}

static void every_mode_becomes_a_list(void **state) {
    (void)state;
    static const struct {
        document_topology topology;
        size_t count;
        uint32_t indices[8];
    } modes[] = {{DOCUMENT_POINTS, 4, {0, 1, 2, 3}},
                 {DOCUMENT_LINES, 4, {0, 1, 2, 3}},
                 {DOCUMENT_LINES, 8, {0, 1, 1, 2, 2, 3, 3, 0}},
                 {DOCUMENT_LINES, 6, {0, 1, 1, 2, 2, 3}},
                 {DOCUMENT_TRIANGLES, 6, {0, 1, 2, 1, 3, 2}},
                 {DOCUMENT_TRIANGLES, 6, {1, 2, 0, 2, 3, 0}}};
    put_rich();
    document *doc = must_open("rich.gltf");
    for (size_t i = 0; i < 6; i++) {
        document_primitive part = primitive_of(doc, "modes", i);
        assert_int_equal(part.topology, modes[i].topology);
        assert_int_equal(part.index_count, modes[i].count);
        assert_memory_equal(part.indices, modes[i].indices, modes[i].count * sizeof(uint32_t));
        document_primitive_free(&part);
    }
    document_destroy(doc);
}

static void a_renderer_gets_materials_and_images(void **state) {
    (void)state;
    put_rich();
    document *doc = must_open("rich.gltf");
    document_primitive part = primitive_of(doc, "quad", 0);
    assert_memory_equal(part.uvs + 4, ((float[]){2.5F, 3}), 2 * sizeof(float));
    assert_null(part.normals);
    document_material material = document_material_at(doc, part.material);
    assert_true(material.nearest);
    assert_int_equal(material.wrap_s, 33071);
    assert_int_equal(material.wrap_t, 10497);
    size_t size = 0;
    void *png = document_image_read(doc, material.image, &size);
    assert_int_equal(size, sizeof PIXEL_PNG);
    assert_memory_equal(png, PIXEL_PNG, size);
    assert_int_equal(document_material_at(doc, 1).alpha, DOCUMENT_BLEND);
    assert_near(document_material_at(doc, 1).color[3], 0.5, 0);
    assert_int_equal(document_material_at(doc, 0).image, 0);
    free(png);
    document_primitive_free(&part);
    document_destroy(doc);
}

/* Replaces one value of rich.gltf, into changed.gltf. */
static void change_rich(const char *array, size_t index, const char *key, json_t *value) {
    json_t *tree = get_tree("rich.gltf");
    json_object_set_new(array ? json_array_get(json_object_get(tree, array), index) : tree, key, value);
    put_tree("changed.gltf", tree);
}

static void uris_as_people_write_them(void **state) {
    (void)state;
    static const char *const uris[] = {"Data/100% r\xC3\xA9.bin", "Data/100%25%20r%C3%A9.bin",
                                       "Data\\100% r\xC3\xA9.bin", "./DATA/100% R\xC3\xA9.BIN"};
    put_rich();
    assert_int_equal(mkdir("Data", 0777), 0);
    assert_int_equal(link("rich data.bin", uris[0]), 0);
    for (size_t i = 0; i <= 4; i++) {
        change_rich("buffers", 0, "uri", json_string(i < 4 ? uris[i] : "C:\\Users\\me\\rich data.bin"));
        document *doc = must_open("changed.gltf");
        assert_bounds(doc, must_find(doc, "small"), V(-1.9, 0, 0), V(2.1, 2, 0));
        document_destroy(doc);
    }
}

static void text_as_programs_save_it(void **state) {
    (void)state;
    static const char latin[] =
        "{\"asset\":{\"version\":\"2.0\"},\r\n\"nodes\":[{\"name\":\"t\xFCr\",\"children\":[1.0]},{}],"
        "\"extras\":340282346638528859811704183484516925440}\r\n";
    char wide[2 + 2 * sizeof latin] = "\xFF\xFE";
    for (size_t i = 0; latin[i]; i++)
        wide[2 + 2 * i] = latin[i];
    put_text("latin.gltf", latin);
    put_bytes("wide.gltf", wide, sizeof wide - 2);
    put_json("MARKED.GLTF", "\xEF\xBB\xBF{" ASSET ",'nodes':[{'name':'t\xC3\xBCr','children':[1]},{}]}");
    const char *paths[] = {"latin.gltf", "wide.gltf", "MARKED.GLTF"};
    for (size_t i = 0; i < 3; i++) {
        document *doc = must_open(paths[i]);
        assert_int_equal(document_first_child(doc, must_find(doc, "t\xC3\xBCr")), 2);
        document_destroy(doc);
    }
}

static void any_bytes_become_utf8(void **state) {
    (void)state;
#define CASE(bytes, utf8) \
    { bytes, sizeof(bytes) - 1, utf8 }
    static const struct {
        const char *bytes;
        size_t size;
        const char *utf8;
    } cases[] = {
        CASE("\xC3\xA9 \xE9 \x80", "\xC3\xA9 \xC3\xA9 \xE2\x82\xAC"),
        CASE("\x81\xC3", "\xC2\x81\xC3\x83"),
        CASE("\xF6\xB0\xB0\xB0", "\xC3\xB6\xC2\xB0\xC2\xB0\xC2\xB0"),
        CASE("\xED\xA0\xB0", "\xC3\xAD\xC2\xA0\xC2\xB0"),
        CASE("\xEF\xBB\xBF\xEF\xBB\xBFx", "x"),
        CASE("\xFE\xFF\0x\xD8\x3C\xDF\x33", "x\xF0\x9F\x8C\xB3"),
        CASE("x\0\x3C\xD8y\0\n", "x\xEF\xBF\xBDy"),
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        utf8_text text;
        assert_true(utf8_from_any(cases[i].bytes, cases[i].size, &text));
        assert_int_equal(text.size, strlen(cases[i].utf8));
        assert_memory_equal(text.bytes, cases[i].utf8, text.size);
        free(text.memory);
    }
}

static void a_missing_or_remote_texture_is_a_warning(void **state) {
    (void)state;
    const char *uris[] = {"gone.png", "https://example.invalid/a.png"},
               *causes[] = {"missing", "not fetched"};
    put_rich();
    for (size_t i = 0; i < 2; i++) {
        change_rich("images", 0, "uri", json_string(uris[i]));
        document *doc = must_open("changed.gltf");
        size_t size;
        assert_contains(document_warning(doc, 0), uris[i]);
        assert_contains(document_warning(doc, 0), causes[i]);
        assert_null(document_image_read(doc, 1, &size));
        document_destroy(doc);
    }
}

static void a_fault_is_named_with_its_place(void **state) {
    (void)state;
    static const struct {
        const char *array;
        size_t index;
        const char *key, *value, *cause;
    } faults[] = {
        {NULL, 0, "extensionsRequired", "[\"VENDOR_compression\"]",
         "requires the extension VENDOR_compression"},
        {NULL, 0, "asset", "{\"version\":\"1.0\"}", "only glTF 2"},
        {NULL, 0, "meshes", "{}", "\"meshes\" must be an array"},
        {"nodes", 1, "mesh", "9", "nodes[1]: it names meshes[9], but there are 5"},
        {"nodes", 1, "mesh", "\"1\"", "an index into meshes is not a number"},
        {"nodes", 1, "scale", "[2, 2]", "nodes[1]: its scale must be a list of 3 numbers"},
        {"nodes", 1, "children", "[7]", "nodes[7]: it is a child of both"},
        {"nodes", 1, "children", "[0]", "cycle"},
        {"nodes", 1, "extras", "{\"detent\":{\"version\":2}}", "newer Detent"},
        {"accessors", 0, "count", "5", "accessors[0]: it claims 5 rows"},
        {"accessors", 0, "count", "3", "index 5 is 3, but there are 3 vertices"},
        {"accessors", 2, "count", "4000000000", "more than the limit"},
        {"accessors", 5, "count", "4000000000", "limit of 2000000 objects"},
        {"accessors", 4, "count", "2", "sparse: it replaces row 2 of 2"},
        {"bufferViews", 8, "byteLength", "65", "bufferViews[8]: 65 bytes from byte 196 do not fit"},
        {"bufferViews", 0, "byteStride", "4", "byteStride"},
        {"buffers", 0, "byteLength", "4000000000", "claims 4000000000 bytes, but it holds 260"},
        {"buffers", 0, "uri", "\"gone.bin\"", "gone.bin: No such file"},
        {"buffers", 0, "uri", "\"http://example.invalid/a.bin\"", "on a network"},
        {"buffers", 0, "uri", "\"data:;base64,?\"", "base 64"},
        {"buffers", 0, "uri", "\"pipe\"", "not an ordinary file"},
    };
    put_rich();
    assert_int_equal(mkfifo("pipe", 0666), 0);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        change_rich(faults[i].array, faults[i].index, faults[i].key,
                    json_loads(faults[i].value, JSON_DECODE_ANY, NULL));
        assert_refused("changed.gltf", faults[i].cause);
    }
}

static void what_is_no_model_is_named_as_such(void **state) {
    (void)state;
    static const char pointer[] = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 260\n";
    static const char *const files[][3] = {{"a.glb", pointer, "Git LFS pointer"},
                                           {"a.obj", pointer, "Git LFS pointer"},
                                           {"b.glb", "", "empty"},
                                           {"c.gltf", "{\n\"asset\" 1}", "line 2, column 9"},
                                           {"d.gltf", "[1]", "not glTF"},
                                           {"e.blend", "BLENDER", "must end in"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        put_text(files[i][0], files[i][1]);
        assert_refused(files[i][0], files[i][2]);
    }
    assert_refused("absent.glb", "No such file");
    assert_int_equal(mkdir("folder.glb", 0777), 0);
    assert_refused("folder.glb", "a folder");
    put_rich();
    put_text("rich data.bin", pointer);
    assert_refused("rich.gltf", "rich data.bin: this is a Git LFS pointer");
}

static void every_truncation_of_a_glb_is_refused(void **state) {
    (void)state;
    put_rich();
    document_destroy(reopen(must_open("rich.gltf"), "whole.glb"));
    size_t size = 0;
    char *bytes = get_bytes("whole.glb", &size);
    for (uint32_t length = 0; length < size; length++) {
        document_error error;
        assert_null(document_open_bytes(bytes, length, "cut.glb", &error));
        memcpy(bytes + 8, &length, sizeof length); /* Also with a header that agrees. */
        assert_null(document_open_bytes(bytes, length, "cut.glb", &error));
        memcpy(bytes + 8, &(uint32_t){(uint32_t)size}, sizeof length);
    }
    free(bytes);
}

static void limits_are_checked_before_the_work(void **state) {
    (void)state;
    FILE *stream = fopen("many.gltf", "w");
    fputs("{\"nodes\":[", stream);
    for (int i = 0; i < 2000000; i++)
        fputs("{},", stream);
    fputs("{}, and the parser never sees this", stream);
    fclose(stream);
    assert_refused("many.gltf", "limit of 2000000 objects");
    put_text("huge.glb", "glTF");
    assert_int_equal(truncate("huge.glb", 5000000000), 0);
    assert_refused("huge.glb", "more than the limit");
    put_json("hollow.gltf",
             "{" ASSET ",'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
             "'accessors':[{'componentType':5126,'type':'VEC3','count':200000000}]}");
    assert_refused("hollow.gltf", "no bufferView to hold them");
}

static bool cancel_after(void *user, const char *stage, double fraction) {
    assert_true(*stage && fraction >= 0 && fraction <= 1);
    return (*(int *)user)-- > 0;
}

static void a_load_can_be_cancelled_at_any_report(void **state) {
    (void)state;
    put_rich();
    document_error error;
    document *doc = NULL;
    int allowed = 0;
    for (; !doc; allowed++) {
        int left = allowed;
        doc = document_open("rich.gltf", &(document_progress){cancel_after, &left}, &error);
        if (!doc)
            assert_contains(error.text, "cancelled");
    }
    assert_true(allowed > 3);
    document_destroy(doc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(strided_sparse_and_quantized_data),
        file_test(every_mode_becomes_a_list),
        file_test(a_renderer_gets_materials_and_images),
        file_test(uris_as_people_write_them),
        file_test(text_as_programs_save_it),
        cmocka_unit_test(any_bytes_become_utf8),
        file_test(a_missing_or_remote_texture_is_a_warning),
        file_test(a_fault_is_named_with_its_place),
        file_test(what_is_no_model_is_named_as_such),
        file_test(every_truncation_of_a_glb_is_refused),
        file_test(limits_are_checked_before_the_work),
        file_test(a_load_can_be_cancelled_at_any_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
