#include "folder.h"

#include "base/file.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int folder_enter(void **state) {
    char path[] = "/tmp/detent-session-XXXXXX";
    if (!mkdtemp(path) || chdir(path) != 0)
        return -1;
    *state = strdup(path);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int folder_leave(void **state) {
    int result = chdir("/") == 0 ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return result;
}

void write_text(const char *path, const char *text) {
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_true(fputs(text, stream) >= 0);
    assert_int_equal(fclose(stream), 0);
}

char *read_text(const char *path) {
    size_t size = 0;
    document_error error;
    char *text = file_read(path, 1 << 26, &size, &error);
    if (!text)
        fail_msg("%s", error.text);
    return text;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in: %s", part, text);
}
