/* glTF accessors: typed rows in a buffer. */
#ifndef GLTF_ACCESSOR_H
#define GLTF_ACCESSOR_H

#include "gltf/gltf.h"

enum {
    ACCESSOR_MAX_WIDTH = 16
};

/* Open for reading. Appending a view to the file ends its validity. */
typedef struct accessor {
    const uint8_t *bytes;
    size_t count, stride;
    size_t width; /* Components in a row. */
    int component;
    bool normalized;
    uint8_t *memory; /* The rows of a sparse accessor, spelled out. */
} accessor;

/* Rows of an accessor: those listed, or else `count` from `first` on. */
typedef struct row_set {
    const uint32_t *list;
    size_t first, count;
} row_set;

/* Checks it against its buffer; of matrices, only MAT4 is read. Close it even after a failure. */
bool accessor_open(const gltf_file *file, size_t index, accessor *rows, document_error *error);
void accessor_close(accessor *rows);

/* Reads only the type and count. */
bool accessor_describe(const json_t *item, accessor *rows, document_error *error);
size_t accessor_row_size(const accessor *rows);

/* The number of rows that an accessor claims; 0 if there is none. */
size_t accessor_count(const gltf_file *file, size_t index);

double accessor_value(const accessor *rows, size_t row, size_t column);

/* A packed array with `width` columns, to be freed. Columns that the accessor lacks are 1. NULL if the
 * accessor is absent or invalid or lacks a row, or if memory runs out. */
float *accessor_floats(const gltf_file *file, size_t index, row_set rows, size_t width,
                       document_error *error);

/* These append an accessor and return its index, or NO_INDEX if memory runs out. */
size_t accessor_add(gltf_file *file, const accessor *rows, gltf_target target, bool bounds);
size_t accessor_add_floats(gltf_file *file, const float *values, size_t count, size_t width,
                           gltf_target target);
size_t accessor_add_positions(gltf_file *file, const float *positions, size_t count);
size_t accessor_add_indices(gltf_file *file, const uint32_t *indices, size_t count);

/* Some rows of another accessor, bit for bit. A row that it lacks is zeros. */
size_t accessor_add_rows(gltf_file *file, size_t source, row_set rows, gltf_target target);

#endif
