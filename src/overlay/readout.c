#include "overlay/readout.h"

#include <string.h>

#define DT_READOUT_DECIMALS 4

void detent__readout_text(detent_overlay *overlay, const char *text) {
    size_t length = strlen(overlay->readout);
    size_t added = strlen(text);
    if (length + added < sizeof overlay->readout) {
        memcpy(overlay->readout + length, text, added + 1);
    }
}

/* Writes `digits` with a decimal point before its last `decimals`. */
static void readout_digits(detent_overlay *overlay, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char text[24] = {0};
    size_t start = sizeof text - 1;
    for (int place = 0; digits > 0 || place <= decimals; place++) {
        if (place == decimals && place > 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + digits % 10);
        digits /= 10;
    }
    detent__readout_text(overlay, text + start);
}

static void readout_gap(detent_overlay *overlay) {
    detent__readout_text(overlay, overlay->readout[0] ? "  " : "");
}

void detent__readout_value(detent_overlay *overlay, const char *label, double value) {
    double size = isfinite(value) ? fabs(value) : 0;
    uint64_t exponent = 0;
    for (bool huge = size >= 1e12; huge && size >= 10; exponent++) {
        size /= 10;
    }
    uint64_t digits = (uint64_t)round(size * 1e4);
    readout_gap(overlay);
    detent__readout_text(overlay, label);
    detent__readout_text(overlay, value < 0 && digits > 0 ? "-" : "");
    readout_digits(overlay, digits, DT_READOUT_DECIMALS);
    if (exponent > 0) {
        detent__readout_text(overlay, "e");
        readout_digits(overlay, exponent, 0);
    }
}

void detent__readout_angle(detent_overlay *overlay, double degrees) {
    detent__readout_value(overlay, "", round(degrees * 100) / 100);
    detent__readout_text(overlay, "\xc2\xb0");
}

void detent__readout_source(detent_overlay *overlay, const detent_drag_status *status) {
    const char *name = detent_element_name(status->element);
    if (status->typed[0]) {
        readout_gap(overlay);
        detent__readout_text(overlay, "[");
        detent__readout_text(overlay, status->typed);
        detent__readout_text(overlay, "|]");
    } else if (name && status->element != DETENT_ELEMENT_INCREMENT) {
        readout_gap(overlay);
        size_t start = strlen(overlay->readout);
        detent__readout_text(overlay, name);
        for (char *joint = strchr(overlay->readout + start, '_'); joint; joint = strchr(joint, '_')) {
            *joint = ' ';
        }
    }
}
