#include "base/element.h"

#include "base/math.h"
#include "detent/settings.h"

#include <string.h>

#define DT_ELEMENT_ROW(id, name, traits, marker, help) {DETENT_ELEMENT_##id, traits, name, marker, help},
static const dt_element element_table[] = {
    DT_ELEMENT_TABLE(DT_ELEMENT_ROW){DETENT_ELEMENT_NONE, 0, NULL, NULL, NULL}};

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
    return detent__element(element)->help;
}

detent_element detent_element_from_name(const char *name) {
    const dt_element *row = element_table;
    while (row->name && !(name && strcmp(name, row->name) == 0)) {
        row++;
    }
    return row->element;
}
