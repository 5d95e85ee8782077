#include "editor/display.h"

#include "editor/process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    char folder[4096];
    pid_t pid;
    int screen; /* The server's frame buffer, which is an XWD file. */
    off_t first_pixel, row_bytes;
} server;

static bool enter_temporary_folder(void) {
    const char *base = getenv("TMPDIR");
    snprintf(server.folder, sizeof server.folder, "%s/detent-window-XXXXXX",
             base && *base == '/' ? base : "/tmp");
    return mkdtemp(server.folder) && chdir(server.folder) == 0;
}

/* The server picks a free display, and writes its number once it is ready. */
static bool start_server(void) {
    int ends[2];
    char screen[32], display[16] = ":";
    if (pipe(ends) != 0)
        return false;
    snprintf(screen, sizeof screen, "%dx%dx24", DISPLAY_WIDTH, DISPLAY_HEIGHT);
    server.pid = process_start((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", screen, "-fbdir",
                                                ".", "-nolisten", "tcp", "-noreset", "-nocursor", "-r", NULL},
                               ends[1]);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    bool ready = answer && fgets(display + 1, sizeof display - 1, answer);
    if (answer)
        fclose(answer);
    display[strcspn(display, "\n")] = 0;
    return ready && setenv("DISPLAY", display, 1) == 0;
}

static bool open_screen(void) {
    enum {
        HEADER_SIZE = 0,
        BYTES_PER_LINE = 12,
        COLOR_COUNT = 19,
        COLOR_SIZE = 12
    };
    uint32_t header[25];
    server.screen = open("Xvfb_screen0", O_RDONLY | O_CLOEXEC);
    if (server.screen < 0 || read(server.screen, header, sizeof header) != sizeof header)
        return false;
    server.first_pixel = ntohl(header[HEADER_SIZE]) + COLOR_SIZE * ntohl(header[COLOR_COUNT]);
    server.row_bytes = ntohl(header[BYTES_PER_LINE]);
    return true;
}

int display_start(void **unused) {
    (void)unused;
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    unsetenv("XMODIFIERS");
    if (enter_temporary_folder() && start_server() && open_screen())
        return 0;
    fprintf(stderr, "Xvfb did not start; `make test` installs it\n");
    return -1;
}

int display_stop(void **unused) {
    (void)unused;
    close(server.screen);
    if (server.pid)
        process_stop(server.pid, SIGTERM);
    remove_folder(server.folder);
    return 0;
}

uint32_t display_pixel(int x, int y) {
    uint32_t pixel = 0;
    if (pread(server.screen, &pixel, sizeof pixel, server.first_pixel + y * server.row_bytes + x * 4) < 0)
        perror("the screen");
    return pixel & 0xffffff;
}

void remove_folder(const char *path) {
    process_wait(process_start((const char *[]){"rm", "-rf", "--", path, NULL}, -1));
}
