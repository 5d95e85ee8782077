/* Runs a job in a child process, which answers through a pipe: one byte for success or failure comes last,
 * after the result or the message, so an answer that breaks off is never taken for whole. */
#include "base/isolated.h"

#include "base/list.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SUCCEEDED = 'y',
    FAILED = 'n',
    POLL_MILLISECONDS = 50,
    READ_BYTES = 1 << 16
};

typedef LIST(uint8_t) answer;

static double seconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The child must not run the host's crash handlers, write to its output or outlive it for long. */
static void detach_from_host(double seconds) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE,  SIGILL, SIGABRT,
                                  SIGALRM, SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        (void)signal(signals[i], SIG_DFL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)alarm((unsigned)seconds + 2);
    FILE *blame = fopen("/proc/self/oom_score_adj", "w"); /* If memory runs out, Linux ends this one. */
    if (blame) {
        (void)fputs("1000", blame);
        (void)fclose(blame);
    }
    int nowhere = open("/dev/null", O_WRONLY);
    (void)dup2(nowhere, STDOUT_FILENO);
    (void)dup2(nowhere, STDERR_FILENO);
}

static _Noreturn void work(const isolated_job *job, int pipe_end) {
    detach_from_host(job->seconds);
    document_error error = {"it failed"};
    FILE *stream = fdopen(pipe_end, "wb");
    if (!stream)
        _exit(1);
    bool ok = job->run(job->user, stream, &error);
    if (!ok)
        (void)fprintf(stream, "%c%s", 0, error.text);
    (void)fputc(ok ? SUCCEEDED : FAILED, stream);
    _exit(fflush(stream) == 0 ? 0 : 1);
}

static bool listen_to(const isolated_job *job, int pipe_end, answer *heard, document_error *error) {
    double start = seconds_now();
    for (ssize_t count = -1; count != 0;) {
        double spent = seconds_now() - start;
        if (spent > job->seconds)
            return document_fail(error, "the %s did not finish in %.0f seconds, and was stopped", job->name,
                                 job->seconds);
        /* The job tells nothing of how far it is, so the bar only shows that time passes. */
        if (!progress_report(job->progress, job->stage, spent / (spent + job->seconds / 30), error))
            return false;
        if (!LIST_RESERVE(*heard, READ_BYTES))
            return document_fail_memory(error);
        if (poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        count = read(pipe_end, heard->items + heard->count, READ_BYTES);
        if (count < 0 && errno != EINTR)
            return document_fail(error, "the %s cannot be heard: %s", job->name, strerror(errno));
        heard->count += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool judge(const isolated_job *job, answer *heard, int status, document_error *error) {
    if (WIFSIGNALED(status))
        return document_fail(error, "the %s crashed on it (%s)", job->name, strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0 || !heard->count)
        return document_fail(error, "the %s ended without an answer", job->name);
    if (heard->items[--heard->count] == SUCCEEDED)
        return true;
    size_t start = heard->count;
    while (start && heard->items[start - 1])
        start--;
    heard->items[heard->count] = 0;
    return document_fail(error, "%s", (const char *)heard->items + start);
}

static bool supervise(const isolated_job *job, pid_t child, int pipe_end, answer *heard,
                      document_error *error) {
    bool ok = listen_to(job, pipe_end, heard, error);
    if (!ok)
        (void)kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return ok && judge(job, heard, status, error);
}

uint8_t *isolated_run(const isolated_job *job, size_t *size, document_error *error) {
    int ends[2] = {-1, -1};
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        (void)close(ends[0]);
        work(job, ends[1]);
    }
    bool ok = child > 0 || document_fail(error, "the %s cannot start: %s", job->name, strerror(errno));
    answer heard = {0};
    (void)close(ends[1]);
    ok = ok && supervise(job, child, ends[0], &heard, error);
    (void)close(ends[0]);
    *size = heard.count;
    if (ok)
        return heard.items;
    free(heard.items);
    return NULL;
}
