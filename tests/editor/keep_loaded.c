/* For sanitizer builds of programs with a window. Unloading the graphics driver takes away its globals, and
 * what they point to would be reported as leaked; with the driver kept, every report is a real leak. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
