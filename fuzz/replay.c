/* Runs a fuzz target once on each file named, for builds without libFuzzer. */
#include "fuzzer.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* The buffer has the file's exact size, so that a sanitizer sees any read past its end. */
static bool replay(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *data = size >= 0 ? malloc(size ? (size_t)size : 1) : NULL;
    bool read = data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, (size_t)size, file) == (size_t)size;
    fclose(file);
    if (read)
        LLVMFuzzerTestOneInput(data, (size_t)size);
    free(data);
    return read;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s INPUT...\n", argv[0]);
        return 2;
    }
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        fflush(stdout);
        if (!replay(argv[i])) {
            perror(argv[i]);
            return 2;
        }
    }
    return 0;
}
