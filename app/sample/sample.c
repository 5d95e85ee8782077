#include "sample/sample.h"

#include "sample/parts.h"

static document_node add_widget(sample_site *site, document_node parent, const char *name,
                                document_widget widget) {
    document_node node = site->ok ? document_add_widget(site->doc, parent, name, &widget) : 0;
    site->ok = node != 0;
    return node;
}

static void add_widgets(sample_site *site) {
    add_widget(site, 0, "Top bar", (document_widget){.size = {1, 56}, .stretch_x = true});
    add_widget(site, 0, "Health", (document_widget){.offset = {32, 88}, .size = {288, 40}});
    add_widget(site, 0, "Map", (document_widget){.offset = {1024, 88}, .size = {224, 224}});
    document_node belt =
        add_widget(site, 0, "Belt", (document_widget){.offset = {480, 576}, .size = {320, 112}});
    static const char *const slots[] = {"Sword", "Potion", "Key"};
    for (int i = 0; i < 3; i++)
        add_widget(site, belt, slots[i], (document_widget){.offset = {24 + 96 * i, 16}, .size = {80, 80}});
}

document *sample_level(document_error *error) {
    sample_site site = {document_create(), true};
    if (site.doc) {
        sample_add_buildings(&site);
        sample_add_props(&site);
        sample_add_landscape(&site);
        add_widgets(&site);
    }
    if (site.doc && site.ok) {
        document_change_destroy(document_take_change(site.doc));
        document_mark_unmodified(site.doc);
        return site.doc;
    }
    const char *cause = site.doc ? document_last_error(site.doc) : "";
    document_fail(error, "the sample level: %s", *cause ? cause : "out of memory");
    document_destroy(site.doc);
    return NULL;
}

void sample_camera(detent_vec3 *eye, detent_vec3 *target) {
    *eye = (detent_vec3){10, 7, 14.5};
    *target = (detent_vec3){0, 1.75, 0};
}
