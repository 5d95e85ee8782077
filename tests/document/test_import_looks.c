/* What an import keeps besides triangles: FBX's axes and pivots, and the maps of materials. */
#include "files.h"

#include "base/points.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

/* In metres. "wall" has a triangle and a child, and "twin" the same triangle. */
static document *open_fbx(const char *settings, const char *wall) {
    json_t *text =
        json_sprintf("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: "
                     "{\nProperties70: {\n"
                     "P: 'UnitScaleFactor', 'double', 'Number', '',100\n%s}\n}\nObjects: {\n"
                     "Geometry: 1, 'Geometry::g', 'Mesh' {\nVertices: *9 {\na: "
                     "0,0,0,1,0,0,1,2,3\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
                     "Model: 2, 'Model::wall', 'Mesh' {\nVersion: 232\nProperties70: {\n%s}\n}\n"
                     "Model: 3, 'Model::child', 'Null' {\nVersion: 232\nProperties70: {\nP: 'Lcl "
                     "Translation', 'Lcl Translation', '', 'A',0,1,0\n}\n}\n"
                     "Model: 4, 'Model::twin', 'Mesh' {\nVersion: 232\n}\n}\n"
                     "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\nC: 'OO',4,0\nC: 'OO',1,4\n}\n",
                     settings, wall);
    put_json("a.fbx", json_string_value(text));
    json_decref(text);
    return reopen(must_open("a.fbx"), "a.glb");
}

#define AXIS(name, axis, sign) \
    "P: '" name "Axis', 'int', 'Integer', ''," #axis "\nP: '" name "AxisSign', 'int', 'Integer', ''," #sign \
    "\n"
#define VECTOR(name, value) "P: '" name "', 'Vector3D', 'Vector', ''," value "\n"

static void fbx_comes_with_y_up_and_z_to_the_front(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        detent_vec3 corner;
    } cases[] = {
        {AXIS("Coord", 0, 1) AXIS("Up", 2, 1) AXIS("Front", 1, -1), {1, 3, -2}},
        {AXIS("Coord", 0, -1) AXIS("Up", 2, 1) AXIS("Front", 1, 1), {-1, 3, 2}},
        {AXIS("Coord", 2, -1) AXIS("Up", 1, 1) AXIS("Front", 0, 1), {-3, 2, 1}},
        {AXIS("Coord", 0, 1) AXIS("Up", 1, 1) AXIS("Front", 2, -1), {1, 2, -3}},
        {AXIS("Up", 2, 1), {1, 3, -2}},
        {AXIS("Up", 7, 1), {1, 2, 3}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        document *doc = open_fbx(cases[i].settings, "");
        detent_box box = {0};
        box_include(&box, cases[i].corner);
        assert_bounds(doc, 0, box.min, box.max);
        document_destroy(doc);
    }
}

static detent_vec3 origin_of(const document *doc, const char *name) {
    return detent_mat4_point(document_world(doc, must_find(doc, name)), V(0, 0, 0));
}

static void a_geometric_transform_moves_only_the_mesh(void **state) {
    (void)state;
    document *doc =
        open_fbx("", VECTOR("Lcl Translation", "10,0,0") VECTOR("GeometricTranslation", "2,0,0")
                         VECTOR("GeometricRotation", "0,0,90") VECTOR("GeometricScaling", "-2,1,1"));
    assert_near3(origin_of(doc, "wall"), V(10, 0, 0), 1e-6);
    assert_near3(origin_of(doc, "child"), V(10, 1, 0), 1e-6);
    assert_int_equal(document_parent(doc, must_find(doc, "child")), must_find(doc, "wall"));
    assert_bounds(doc, must_find(doc, "wall"), V(10, -2, 0), V(12, 0, 3));
    assert_bounds(doc, must_find(doc, "twin"), V(0, 0, 0), V(1, 2, 3));
    /* The mirror must not turn the triangle inside out. */
    document_face *face = document_face_create(doc, must_find(doc, "wall"), 0);
    assert_near3(face->normal, vec_unit(V(3, 0, 2)), 1e-6);
    document_face_destroy(face);
    document_destroy(doc);
}

static void pivots_fold_into_one_node(void **state) {
    (void)state;
    document *doc = open_fbx("", VECTOR("Lcl Rotation", "0,0,90") VECTOR("RotationPivot", "1,0,0")
                                     VECTOR("GeometricTranslation", "0,0,5"));
    document_totals totals;
    assert_true(document_count(doc, &totals));
    assert_int_equal(totals.objects, 3);
    assert_near3(origin_of(doc, "child"), V(0, -1, 0), 1e-6);
    assert_bounds(doc, must_find(doc, "wall"), V(-1, -1, 5), V(1, 0, 8));
    document_destroy(doc);
}

/* The images are four pixels in a row. */
static document *open_obj(const char *statements, json_t **tree) {
    stbi_write_png("color.png", 4, 1, 3, (uint8_t[]){200, 10, 20, 200, 10, 20, 200, 10, 20, 200, 10, 20}, 0);
    stbi_write_png("leaf.png", 4, 1, 4, (uint8_t[]){0, 99, 0, 255, 0, 99, 0, 0, 0, 99, 0, 0, 0, 99, 0, 255},
                   0);
    stbi_write_png("grey ramp.png", 4, 1, 1, (uint8_t[]){0, 100, 200, 255}, 0);
    json_t *mtl =
        json_sprintf("newmtl first\nmap_Ke color.png\nnewmtl the paint\nKd 0.5 0.5 0.5\n%s", statements);
    put_text("a.mtl", json_string_value(mtl));
    json_decref(mtl);
    put_text("a.obj",
             "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.5\nusemtl the paint\nf 1/1 2/1 3/1\n");
    document *doc = must_open("a.obj");
    must_save(doc, "a.gltf");
    *tree = get_tree("a.gltf");
    return doc;
}

static void close_obj(document *doc, json_t *tree) {
    assert_int_equal(document_warning_count(doc), 0);
    json_decref(tree);
    document_destroy(doc);
}

static void assert_value(const json_t *tree, const char *path, const char *expected) {
    char *text =
        json_dumps(json_get_path(item_of(tree, "materials", 0), path), JSON_ENCODE_ANY | JSON_COMPACT);
    assert_string_equal(text ? text : "absent", expected);
    free(text);
}

/* The second pixel, as 0xRRGGBBAA. */
static uint32_t pixel_of(const document *doc, const json_t *tree, const char *path) {
    size_t texture = json_get_index(json_get_path(item_of(tree, "materials", 0), path), "index"), size = 0;
    uint8_t *png = document_image_read(
        doc, (uint32_t)json_get_index(item_of(tree, "textures", texture), "source") + 1, &size);
    int width, height;
    uint8_t *pixels = stbi_load_from_memory(png, (int)size, &width, &height, NULL, 4);
    assert_non_null(pixels);
    uint32_t pixel =
        (uint32_t)pixels[4] << 24 | (uint32_t)pixels[5] << 16 | (uint32_t)pixels[6] << 8 | pixels[7];
    free(pixels);
    free(png);
    return pixel;
}

#define BASE "pbrMetallicRoughness/baseColorTexture"

static void tiling_and_clamping_come_along(void **state) {
    (void)state;
    const char *statements[] = {"map_Kd -s 4 2 1 -o 0.5 0.25 0 -clamp on color.png",
                                "MAP_KD -clamp on  -o .5 +0.25 -blendu off -s 4. 2 color.png"};
    for (size_t i = 0; i < 2; i++) {
        json_t *tree;
        document *doc = open_obj(statements[i], &tree);
        document_primitive part;
        assert_true(document_primitive_read(doc, 1, 0, &part));
        assert_near(part.uvs[0], 0.5 + 4 * 0.25, 0);
        assert_near(part.uvs[1], 1 - (0.25 + 2 * 0.5), 0);
        assert_int_equal(document_material_at(doc, part.material).wrap_t, 33071);
        document_primitive_free(&part);
        close_obj(doc, tree);
    }
}

static void an_opacity_map_becomes_alpha(void **state) {
    (void)state;
    static const struct {
        const char *statements, *mode, *factor;
        uint32_t pixel;
    } cases[] = {
        {"map_Kd leaf.png\nmap_d leaf.png", "\"MASK\"", "[1.0,1.0,1.0,1.0]", 0x00630000},
        {"map_Kd color.png\nmap_d leaf.png", "\"MASK\"", "[1.0,1.0,1.0,1.0]", 0xC80A1400},
        {"map_Kd color.png\nmap_d grey ramp.png", "\"BLEND\"", "[1.0,1.0,1.0,1.0]", 0xC80A1464},
        {"map_d grey ramp.png", "\"BLEND\"", "[0.5,0.5,0.5,1.0]", 0xFFFFFF64},
        {"map_Kd color.png\nmap_d color.png", "absent", "[1.0,1.0,1.0,1.0]", 0xC80A14FF},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_t *tree;
        document *doc = open_obj(cases[i].statements, &tree);
        assert_value(tree, "alphaMode", cases[i].mode);
        assert_value(tree, "pbrMetallicRoughness/baseColorFactor", cases[i].factor);
        assert_int_equal(pixel_of(doc, tree, BASE), cases[i].pixel);
        close_obj(doc, tree);
    }
}

static void a_bump_map_holds_normals_or_heights(void **state) {
    (void)state;
    json_t *tree;
    document *doc = open_obj("map_Bump -bm 0.5 color.png", &tree);
    assert_value(tree, "normalTexture/scale", "0.5");
    assert_int_equal(pixel_of(doc, tree, "normalTexture"), 0xC80A14FF);
    close_obj(doc, tree);
    /* The ramp rises to the right, so its normals lean left. */
    doc = open_obj("bump grey ramp.png", &tree);
    assert_int_equal(pixel_of(doc, tree, "normalTexture"), 0x7E80FFFF);
    close_obj(doc, tree);
}

static void glow_metal_and_roughness_come_along(void **state) {
    (void)state;
    json_t *tree;
    document *doc = open_obj("map_Ke leaf.png\nPm 0.75\nmap_Pr grey ramp.png", &tree);
    assert_value(tree, "emissiveFactor", "[1.0,1.0,1.0]");
    assert_int_equal(pixel_of(doc, tree, "emissiveTexture"), 0x00630000);
    assert_value(tree, "pbrMetallicRoughness/metallicFactor", "0.75");
    assert_int_equal(pixel_of(doc, tree, "pbrMetallicRoughness/metallicRoughnessTexture"), 0xFF64FFFF);
    close_obj(doc, tree);
    doc = open_obj("Ke 4 2 0\nPr 0.25", &tree);
    assert_value(tree, "emissiveFactor", "[1.0,0.5,0.0]");
    assert_value(tree, "extensions/KHR_materials_emissive_strength/emissiveStrength", "4.0");
    assert_value(tree, "pbrMetallicRoughness/roughnessFactor", "0.25");
    close_obj(doc, tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        file_test(fbx_comes_with_y_up_and_z_to_the_front),
        file_test(a_geometric_transform_moves_only_the_mesh),
        file_test(pivots_fold_into_one_node),
        file_test(tiling_and_clamping_come_along),
        file_test(an_opacity_map_becomes_alpha),
        file_test(a_bump_map_holds_normals_or_heights),
        file_test(glow_metal_and_roughness_come_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
