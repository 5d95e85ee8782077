#include "base/element.h"

#include "base/math.h"
#include "detent/settings.h"

#include <string.h>

#define DT_ELEMENT_ROW(id, name, traits, marker, help) {DETENT_ELEMENT_##id, traits, name, marker},
static const dt_element element_table[] = {
    DT_ELEMENT_TABLE(DT_ELEMENT_ROW){DETENT_ELEMENT_NONE, 0, NULL, NULL}};

/* Apart from the rest, so that a linker can leave it out. */
#define DT_HELP_ROW(id, name, traits, marker, help) help,
static const char *const element_help[] = {DT_ELEMENT_TABLE(DT_HELP_ROW) NULL};

const dt_element *detent__element(detent_element element) {
    const dt_element *row = element_table;
    while (row->name && row->element != element) {
        row++;
    }
    return row;
}

detent_element detent_element_at(size_t index) {
    return index < DT_COUNT(element_table) ? element_table[index].element : DETENT_ELEMENT_NONE;
}

const char *detent_element_name(detent_element element) {
    return detent__element(element)->name;
}

const char *detent_element_help(detent_element element) {
    return element_help[detent__element(element) - element_table];
}

detent_element detent_element_from_name(const char *name) {
    const dt_element *row = element_table;
    while (row->name && !(name && strcmp(name, row->name) == 0)) {
        row++;
    }
    return row->element;
}
