/* Each test of files runs in an empty folder of its own. */
#ifndef TEST_FILES_H
#define TEST_FILES_H

#include "support/check.h"

#include "base/file.h"
#include "base/json.h"
#include "base/json_fields.h"
#include "document/draw.h"
#include "document/edit.h"

int enter_folder(void **state);
int leave_folder(void **state);

#define file_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);

/* Apostrophes become quotes. */
void put_json(const char *path, const char *text);

/* A .gltf from its keys, written as for put_json, and one buffer. "asset" and "buffers" are added. */
void put_gltf(const char *path, const char *keys, const void *bytes, size_t size);

/* Writes a tree, and releases it. */
void put_tree(const char *path, json_t *tree);

/* Both are the caller's. The tree of a .glb is its JSON chunk. */
char *get_bytes(const char *path, size_t *size);
json_t *get_tree(const char *path);

/* An item of one of the arrays of a tree. */
json_t *item_of(const json_t *tree, const char *array, size_t index);
size_t count_of(const json_t *tree, const char *array);

size_t count_files(const char *folder);

/* A PNG of one pixel. */
extern const uint8_t PIXEL_PNG[70];

/* Writes rich.gltf, with its buffer and its texture. */
void put_rich(void);

/* These fail the test with the document's own message. If DETENT_SAVES names a folder, each save leaves a
 * copy of the test's files there, for tests/validator/run. */
document *must_open(const char *path);
void must_save(document *doc, const char *path);
document_node must_find(const document *doc, const char *name);

/* Saves, destroys and opens again. */
document *reopen(document *doc, const char *path);

/* Copies one subtree through the clipboard into a new document, which it saves and opens again. Destroys
 * `doc`. */
document *paste_elsewhere(document *doc, document_node root);

void assert_contains(const char *text, const char *part);

/* Opening fails with a message that has the file's name and `cause`. */
void assert_refused(const char *path, const char *cause);

void assert_totals(document *doc, uint64_t vertices, uint64_t edges, uint64_t triangles);
void assert_bounds(const document *doc, document_node root, detent_vec3 min, detent_vec3 max);

/* The node that snapping sees first on a ray, or 0. Sets `primitive` unless it is NULL. */
document_node ray_node(const document *doc, detent_vec3 from, detent_vec3 direction, uint32_t *primitive);

void move_to(document *doc, document_node node, double x, double y, double z);

#define V(x, y, z) ((detent_vec3){x, y, z})

#endif
