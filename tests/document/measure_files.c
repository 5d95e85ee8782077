/* Prints the table in docs/files.md: what opening and saving cost at a usual size and at ten times that. Each
 * file is made, and then measured, in a process of its own. It writes to the current folder. */
#include "document/edit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool save_and_destroy(document *doc, bool ok, const char *path) {
    ok = ok && document_save(doc, path);
    document_destroy(doc);
    return ok;
}

static bool write_triangles(const char *path, size_t count) {
    size_t side = (size_t)sqrt((double)count / 2) + 1, corners = 0;
    float *positions = calloc(side * side, 3 * sizeof *positions);
    uint32_t *indices = calloc(side * side, 6 * sizeof *indices);
    for (size_t i = 0; positions && indices && i < side * side; i++) {
        size_t x = i % side, z = i / side, cell[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        positions[3 * i] = (float)x;
        positions[3 * i + 2] = (float)z;
        for (size_t k = 0; x + 1 < side && z + 1 < side && k < 6; k++)
            indices[corners++] = (uint32_t)cell[k];
    }
    document *doc = document_create();
    document_mesh mesh = document_make_mesh(doc, &(document_geometry){.vertex_count = side * side,
                                                                      .positions = positions,
                                                                      .indices = indices,
                                                                      .index_count = corners});
    free(positions);
    free(indices);
    return save_and_destroy(doc, mesh && document_add(doc, 0, NULL, mesh), path);
}

static bool write_objects(const char *path, size_t count) {
    document *doc = document_create();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "crate %zu", i);
        detent_transform pose = detent_transform_identity();
        pose.translation = (detent_vec3){fmod((double)i, 1000) * 1.5, 0, floor((double)i / 1000) * 1.5};
        ok = document_set_transform(
            doc, document_add(doc, 0, name, document_make_shape(doc, DOCUMENT_CUBE, NULL)), &pose);
    }
    return save_and_destroy(doc, ok, path);
}

static bool write_quads(const char *path, size_t count) {
    size_t side = (size_t)sqrt((double)count) + 1;
    FILE *stream = fopen(path, "w");
    for (size_t i = 0; stream && i < side * side; i++)
        fprintf(stream, "v %zu 0 %zu\n", i % side, i / side);
    for (size_t i = 1; stream && i < side * (side - 1); i++)
        if (i % side)
            fprintf(stream, "f %zu %zu %zu %zu\n", i, i + side, i + side + 1, i + 1);
    return stream && fclose(stream) == 0;
}

/* Of this process and its importer together. */
static double cpu_seconds(long *peak_kib) {
    double seconds = 0;
    *peak_kib = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage usage;
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
        *peak_kib += usage.ru_maxrss;
    }
    return seconds;
}

static bool measure(const char *path, size_t count) {
    document_error error;
    long peak = 0;
    document *doc = document_open(path, NULL, &error);
    double opened = cpu_seconds(&peak);
    bool ok = doc && document_save(doc, "saved.glb");
    double saved = cpu_seconds(&peak);
    printf("| %s | %zu | %.2f s | %.2f s | %ld MiB |\n", path, count, opened, saved - opened, peak / 1024);
    document_destroy(doc);
    return ok && fflush(stdout) == 0 && remove("saved.glb") == 0 && remove(path) == 0;
}

static bool in_own_process(bool (*job)(const char *, size_t), const char *path, size_t count) {
    pid_t child = fork();
    if (child == 0)
        _exit(!job(path, count));
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

int main(void) {
    static const struct {
        const char *path;
        bool (*write)(const char *path, size_t count);
        size_t count;
    } files[] = {{"triangles.glb", write_triangles, 1000000},
                 {"objects.glb", write_objects, 100000},
                 {"quads.obj", write_quads, 200000}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        for (size_t count = files[i].count; count <= 10 * files[i].count; count *= 10)
            if (!in_own_process(files[i].write, files[i].path, count) ||
                !in_own_process(measure, files[i].path, count))
                return 1;
    return 0;
}
