#include "recovery.h"

#include "base/file.h"
#include "document/edit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char SCENE_FILE[] = "scene.glb";
static const char ORIGIN_FILE[] = "origin";

static bool find_root(char root[PATH_CAPACITY]) {
    const char *state = getenv("XDG_STATE_HOME");
    if (state && state[0] == '/')
        return folder_join(root, state, "detent/recovery");
    const char *home = getenv("HOME");
    return home && folder_join(root, home, ".local/state/detent/recovery");
}

static bool take(recovery *r, const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return false;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        (void)close(lock);
        return false;
    }
    (void)snprintf(r->folder, sizeof r->folder, "%s", folder);
    r->lock = lock;
    return true;
}

static bool read_work(const char *folder, recovered_work *work) {
    struct stat status;
    char path[PATH_CAPACITY];
    if (!folder_join(work->scene, folder, SCENE_FILE) || stat(work->scene, &status) != 0 ||
        !folder_join(path, folder, ORIGIN_FILE))
        return false;
    size_t size = 0;
    document_error error;
    char *origin = file_read(path, PATH_CAPACITY - 1, &size, &error);
    (void)snprintf(work->origin, sizeof work->origin, "%s", origin ? origin : "");
    free(origin);
    work->written = status.st_mtime;
    return true;
}

bool recovery_adopt(recovery *r, recovered_work *work) {
    char root[PATH_CAPACITY];
    folder_listing listing = {0};
    if (!find_root(root) || !folder_list(&listing, root))
        return false;
    /* Folders are named by the time, so the last is the newest. */
    for (size_t i = listing.count; i-- > 0 && !r->folder[0];) {
        char folder[PATH_CAPACITY];
        if (folder_join(folder, root, listing.entries[i].name) && read_work(folder, work))
            (void)take(r, folder);
    }
    folder_listing_free(&listing);
    return r->folder[0] != '\0';
}

static bool make_own_folder(recovery *r) {
    char root[PATH_CAPACITY];
    char folder[PATH_CAPACITY];
    char name[48];
    (void)snprintf(name, sizeof name, "%012lld-XXXXXX", (long long)time(NULL));
    return find_root(root) && folder_make(root) && folder_join(folder, root, name) && mkdtemp(folder) &&
           take(r, folder);
}

static bool write_text(FILE *stream, const void *text) {
    return fputs(text, stream) >= 0;
}

static bool write_copy(const char *folder, document *doc) {
    char path[PATH_CAPACITY];
    document_error error;
    char *origin = document_path(doc) ? realpath(document_path(doc), NULL) : NULL;
    bool noted = folder_join(path, folder, ORIGIN_FILE) &&
                 file_replace(path, write_text, origin ? origin : "", &error);
    free(origin);
    document_rollback(doc);
    return noted && folder_join(path, folder, SCENE_FILE) && document_save_copy(doc, path);
}

static void await_writer(recovery *r) {
    if (r->writer)
        (void)waitpid(r->writer, NULL, 0);
    r->writer = 0;
}

bool recovery_write(recovery *r, document *doc) {
    await_writer(r);
    if (!r->folder[0] && !make_own_folder(r))
        return false;
    pid_t child = fork();
    if (child == 0)
        _exit(write_copy(r->folder, doc) ? EXIT_SUCCESS : EXIT_FAILURE);
    r->writer = child > 0 ? child : 0;
    return child > 0;
}

recovery_state recovery_poll(recovery *r) {
    int status = 0;
    if (!r->writer)
        return RECOVERY_IDLE;
    if (waitpid(r->writer, &status, WNOHANG) == 0)
        return RECOVERY_WRITING;
    r->writer = 0;
    return status == 0 ? RECOVERY_IDLE : RECOVERY_FAILED;
}

void recovery_release(recovery *r) {
    await_writer(r);
    if (r->folder[0])
        (void)close(r->lock);
    r->folder[0] = '\0';
}

void recovery_discard(recovery *r) {
    if (r->writer)
        (void)kill(r->writer, SIGKILL);
    await_writer(r);
    if (r->folder[0])
        folder_remove(r->folder);
    recovery_release(r);
}
