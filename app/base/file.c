#include "base/file.h"

#include "base/encoding.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool fail_errno(const char *path, document_error *error) {
    return document_fail(error, "%s: %s", path, strerror(errno));
}

static bool check_regular(const char *path, const struct stat *status, document_error *error) {
    return S_ISREG(status->st_mode) ||
           document_fail(error, "%s: is %s", path,
                         S_ISDIR(status->st_mode) ? "a folder, not a file" : "not an ordinary file");
}

bool file_size(const char *path, uint64_t limit, uint64_t *size, document_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_errno(path, error);
    *size = (uint64_t)status.st_size;
    if (*size > limit || *size >= SIZE_MAX)
        return document_fail(error, "%s: its %llu bytes are more than the limit of %llu", path,
                             (unsigned long long)*size, (unsigned long long)limit);
    return check_regular(path, &status, error);
}

void *file_read_start(const char *path, size_t wanted, size_t *size, document_error *error) {
    FILE *stream = fopen(path, "rbe");
    char *bytes = stream ? malloc(wanted + 1) : NULL;
    if (bytes) {
        *size = fread(bytes, 1, wanted, stream);
        bytes[*size] = 0;
    }
    if (!bytes || ferror(stream)) {
        fail_errno(path, error);
        free(bytes);
        bytes = NULL;
    }
    if (stream)
        (void)fclose(stream);
    return bytes;
}

void *file_read(const char *path, uint64_t limit, size_t *size, document_error *error) {
    uint64_t length = 0;
    return file_size(path, limit, &length, error) ? file_read_start(path, (size_t)length, size, error) : NULL;
}

bool file_check_not_pointer(const char *path, document_error *error) {
    size_t size = 0;
    char *start = file_read_start(path, 64, &size, error);
    if (!start)
        return false;
    bool pointer = strstr(start, "version https://git-lfs.") != NULL;
    free(start);
    return !pointer ||
           document_fail(error, "%s: this is a Git LFS pointer, not the file itself; run \"git lfs pull\"",
                         path);
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t facts[] = {status.st_dev, status.st_ino, (uint64_t)status.st_size,
                        (uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec};
    return hash_bytes(HASH_START, facts, sizeof facts) | 1;
}

/* Creates a hidden file beside `path`, under a name that nothing has yet. */
static int create_beside(const char *path, char **temporary) {
    for (unsigned attempt = 0; attempt < 1000; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".detent-%ld-%u.tmp", (long)getpid(), attempt);
        free(*temporary);
        *temporary = path_beside(path, name);
        int file = *temporary ? open(*temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

/* Access control lists and security labels are among them. */
static void copy_extended_attributes(const char *from, int file) {
    (void)fremovexattr(file, "system.posix_acl_access"); /* The folder's default is for new files. */
    char *names = malloc(XATTR_LIST_MAX), *value = malloc(XATTR_SIZE_MAX);
    ssize_t end = names && value ? listxattr(from, names, XATTR_LIST_MAX) : 0;
    for (ssize_t at = 0; at < end; at += (ssize_t)strlen(names + at) + 1) {
        ssize_t size = getxattr(from, names + at, value, XATTR_SIZE_MAX);
        if (size >= 0)
            (void)fsetxattr(file, names + at, value, (size_t)size, 0);
    }
    free(names);
    free(value);
}

/* As far as this user may: only root can give a file away, but others can keep its group. */
static void copy_metadata(const char *from, int file) {
    struct stat old;
    if (stat(from, &old) != 0)
        return;
    copy_extended_attributes(from, file);
    bool same_owner = fchown(file, old.st_uid, old.st_gid) == 0;
    bool same_group = same_owner || fchown(file, (uid_t)-1, old.st_gid) == 0;
    (void)fchmod(file, old.st_mode & (0777U | (same_group ? S_ISGID : 0U) | (same_owner ? S_ISUID : 0U)));
}

/* Closes `file`, and leaves the first failure in errno. */
static bool fill(int file, bool (*write)(FILE *stream, const void *user), const void *user) {
    FILE *stream = fdopen(file, "wb");
    errno = 0;
    bool ok = stream && write(stream, user) && fflush(stream) == 0 && !ferror(stream) && fsync(file) == 0;
    int cause = errno ? errno : EIO;
    bool closed = (stream ? fclose(stream) : close(file)) == 0;
    if (!ok)
        errno = cause;
    return ok && closed;
}

/* Makes the new name last through a power cut, where the file system can. */
static void sync_folder(const char *path) {
    char *folder = path_beside(path, ".");
    int file = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        (void)fsync(file);
        (void)close(file);
    }
    free(folder);
}

bool file_replace_like(const char *path, const char *like, bool (*write)(FILE *stream, const void *user),
                       const void *user, document_error *error) {
    struct stat old;
    bool existed = stat(path, &old) == 0;
    if (existed && !check_regular(path, &old, error))
        return false;
    if (existed && access(path, W_OK) != 0)
        return fail_errno(path, error);
    char *temporary = NULL;
    int file = create_beside(path, &temporary);
    if (file >= 0)
        copy_metadata(like, file);
    /* Passing the process's limit on file size is then an error like a full disk, not its end. */
    void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
    bool ok =
        (file >= 0 && fill(file, write, user) && rename(temporary, path) == 0) || fail_errno(path, error);
    (void)signal(SIGXFSZ, handler);
    if (ok)
        sync_folder(path);
    else if (file >= 0)
        (void)unlink(temporary);
    free(temporary);
    return ok;
}

bool file_replace(const char *path, bool (*write)(FILE *stream, const void *user), const void *user,
                  document_error *error) {
    return file_replace_like(path, path, write, user, error);
}
