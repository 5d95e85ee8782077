#include "files.h"

#include "base/encoding.h"
#include "document/pieces.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const uint8_t PIXEL_PNG[70] = {
    137, 80, 78, 71,  13, 10,  26,  10,  0,   0,   0, 13, 73, 72, 68, 82, 0,  0,   0,   1,  0,  0,   0,   1,
    8,   6,  0,  0,   0,  31,  21,  196, 137, 0,   0, 0,  13, 73, 68, 65, 84, 120, 156, 99, 16, 104, 248, 240,
    31,  0,  4,  164, 2,  128, 246, 27,  122, 194, 0, 0,  0,  0,  73, 69, 78, 68,  174, 66, 96, 130};

int enter_folder(void **state) {
    /* In memory where possible, since every save waits for the disk. */
    char *folder = *state =
        strdup(access("/dev/shm", W_OK) == 0 ? "/dev/shm/detent-test-XXXXXX" : "/tmp/detent-test-XXXXXX");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int leave_folder(void **state) {
    int result = chdir("/") | nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void put_text(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

void put_json(const char *path, const char *text) {
    char *quoted = strdup(text);
    for (char *c = strchr(quoted, '\''); c; c = strchr(c, '\''))
        *c = '"';
    put_text(path, quoted);
    free(quoted);
}

void put_gltf(const char *path, const char *keys, const void *bytes, size_t size) {
    char *uri = base64_encode("data:application/octet-stream;base64,", bytes, size);
    json_t *text = json_sprintf("{'asset':{'version':'2.0'},%s,'buffers':[{'byteLength':%zu,'uri':'%s'}]}",
                                keys, size, uri);
    put_json(path, json_string_value(text));
    json_decref(text);
    free(uri);
}

void put_tree(const char *path, json_t *tree) {
    assert_int_equal(json_dump_file(tree, path, 0), 0);
    json_decref(tree);
}

char *get_bytes(const char *path, size_t *size) {
    document_error error;
    char *bytes = file_read(path, UINT32_MAX, size, &error);
    if (!bytes)
        fail_msg("%s", error.text);
    return bytes;
}

json_t *get_tree(const char *path) {
    size_t size = 0;
    char *bytes = get_bytes(path, &size);
    json_t *tree =
        json_loads(bytes + (path_has_extension(path, ".glb") ? 20 : 0), JSON_DISABLE_EOF_CHECK, NULL);
    free(bytes);
    assert_non_null(tree);
    return tree;
}

json_t *item_of(const json_t *tree, const char *array, size_t index) {
    return json_array_get(json_object_get(tree, array), index);
}

size_t count_of(const json_t *tree, const char *array) {
    return json_array_size(json_object_get(tree, array));
}

size_t count_files(const char *folder) {
    DIR *listing = opendir(folder);
    size_t count = 0;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

void put_rich(void) {
    static const struct {
        float quad[4][5];
        uint16_t indices[6];
        int16_t quantized[3][4];
        uint8_t sparse_index[4];
        float sparse_value[3], offsets[3][3], ids[3];
        uint8_t joints[4][4];
        float weights[4][4];
    } data = {{{0, 0, 0, 0, 0}, {1, 0, 0, 1, 0}, {1, 1, 0, 1, 1}, {0, 1, 0, 0, 1}},
              {0, 1, 2, 0, 2, 3},
              {{-32768, 0, 0}, {32767, 0, 0}, {0, 32767, 0}},
              {2},
              {3, 4, 5},
              {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}},
              {7, 8, 9},
              {{0}, {0}, {1}, {1}},
              {{1}, {1}, {1}, {1}}};
    size_t size = 0;
    char *text = get_bytes(TEST_DATA "/rich.gltf", &size);
    put_bytes("rich.gltf", text, size);
    put_bytes("rich data.bin", &data, sizeof data);
    put_bytes("tiles \xC3\xBC.png", PIXEL_PNG, sizeof PIXEL_PNG);
    free(text);
}

document *must_open(const char *path) {
    document_error error;
    document *doc = document_open(path, NULL, &error);
    if (!doc)
        fail_msg("%s", error.text);
    return doc;
}

static void keep_for_validator(const char *path) {
    static const char script[] = "copy=$(mktemp -d \"$DETENT_SAVES/XXXXXXXX\") && cp -a . \"$copy\" && "
                                 "echo \"$copy/$SAVED\" >>\"$DETENT_SAVES/list\"";
    if (getenv("DETENT_SAVES"))
        assert_int_equal(setenv("SAVED", path, 1) | system(script), 0);
}

void must_save(document *doc, const char *path) {
    char *kept = strdup(path); /* It may be the document's own, which a save replaces. */
    if (!document_save(doc, kept))
        fail_msg("%s", document_last_error(doc));
    keep_for_validator(kept);
    free(kept);
}

document_node must_find(const document *doc, const char *name) {
    document_node node = document_find(doc, name);
    if (!node)
        fail_msg("there is no node \"%s\"", name);
    return node;
}

document *reopen(document *doc, const char *path) {
    must_save(doc, path);
    document_destroy(doc);
    return must_open(path);
}

document *paste_elsewhere(document *doc, document_node root) {
    char *text = document_excerpt_text(
        doc, &(document_excerpt){&root, 1, detent_mat4_from_transform(detent_transform_identity())});
    if (!text)
        fail_msg("%s", document_last_error(doc));
    document_destroy(doc);
    doc = document_create();
    assert_int_not_equal(document_add_excerpt(doc, text), 0);
    free(text);
    return reopen(doc, "pasted.glb");
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text ? text : "", part);
}

void assert_refused(const char *path, const char *cause) {
    document_error error;
    if (document_open(path, NULL, &error))
        fail_msg("%s opened in spite of \"%s\"", path, cause);
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
}

void assert_totals(document *doc, uint64_t vertices, uint64_t edges, uint64_t triangles) {
    document_totals totals;
    assert_true(document_count(doc, &totals));
    assert_int_equal(totals.vertices, vertices);
    assert_int_equal(totals.edges, edges);
    assert_int_equal(totals.triangles, triangles);
}

void assert_bounds(const document *doc, document_node root, detent_vec3 min, detent_vec3 max) {
    detent_vec3 low, high;
    assert_true(document_bounds(doc, root, false, &low, &high));
    assert_near3(low, min, 1e-6);
    assert_near3(high, max, 1e-6);
}

document_node ray_node(const document *doc, detent_vec3 from, detent_vec3 direction, uint32_t *primitive) {
    detent_scratch *scratch;
    detent_ray_hit hit = DETENT_INIT(detent_ray_hit);
    assert_ok(detent_scratch_create(NULL, &scratch));
    assert_ok(
        detent_ray_closest(document_scene(doc), scratch, &(detent_ray){from, direction, 0}, NULL, &hit));
    detent_scratch_destroy(scratch);
    if (primitive)
        *primitive = hit.primitive;
    return document_node_of(doc, hit.object);
}

void move_to(document *doc, document_node node, double x, double y, double z) {
    detent_transform transform = document_transform(doc, node);
    transform.translation = V(x, y, z);
    assert_true(document_set_transform(doc, node, &transform));
}
