#include "base/math.h"

#include <string.h>

/* In the order of their bits. */
static const char *const element_names[] = {
    "vertex",        "edge_center", "edge",   "face",   "grid",          "increment", "face_center",
    "perpendicular", "origin",      "socket", "bounds", "circle_center", "guide",
};

const char *detent_element_name(detent_element element) {
    for (size_t bit = 0; bit < DT_COUNT(element_names); bit++) {
        if ((uint32_t)element == 1u << bit) {
            return element_names[bit];
        }
    }
    return NULL;
}

detent_element detent_element_from_name(const char *name) {
    for (size_t bit = 0; name && bit < DT_COUNT(element_names); bit++) {
        if (strcmp(name, element_names[bit]) == 0) {
            return (detent_element)(1u << bit);
        }
    }
    return DETENT_ELEMENT_NONE;
}
