/* The maps of a Wavefront material file. Assimp drops their options, and the file's name too after an option
 * with fewer numbers than it expects. */
#include "import/importer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each has one value, and may have more numbers after that. */
static const struct {
    const char *name;
    size_t most_values;
} OPTIONS[] = {{"-s", 3},     {"-o", 3},       {"-t", 3},     {"-mm", 2},     {"-bm", 1},
               {"-boost", 1}, {"-texres", 1},  {"-clamp", 1}, {"-blendu", 1}, {"-blendv", 1},
               {"-cc", 1},    {"-imfchan", 1}, {"-type", 1}};

static const char *after_word(const char *text) {
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* NULL unless the text starts with a word that is a number. Jansson reads it, as strtod would go by the
 * locale. */
static json_t *number_at(const char *text) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    while (text[0] == '0' && isdigit((unsigned char)text[1]))
        text++;
    int length = (int)strcspn(text, " ");
    char word[64];
    (void)snprintf(word, sizeof word, "%s%s%.*s%s", negative ? "-" : "", *text == '.' ? "0" : "", length,
                   text, length && text[length - 1] == '.' ? "0" : "");
    json_t *value = json_loads(word, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (json_is_real(value))
        return value;
    json_decref(value);
    return NULL;
}

/* Returns what follows the option, or `text` if it starts with none. */
static const char *read_option(const char *text, json_t *map) {
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        size_t length = strlen(OPTIONS[i].name);
        if (strncmp(text, OPTIONS[i].name, length) != 0 || text[length] != ' ')
            continue;
        json_t *values = json_open_array(map, OPTIONS[i].name + 1);
        text = after_word(text);
        /* The last word is the file's, whatever it looks like. */
        for (size_t k = 0; k < OPTIONS[i].most_values && *after_word(text); k++, text = after_word(text)) {
            json_t *number = number_at(text);
            if (!number && k)
                break;
            json_array_append_new(values, number ? number : json_stringn(text, strcspn(text, " ")));
        }
        break;
    }
    return text;
}

static json_t *read_map(const char *text) {
    json_t *map = json_object();
    for (const char *next = read_option(text, map); next != text; next = read_option(text, map))
        text = next;
    size_t length = strlen(text), quoted = length > 2 && text[0] == '"' && text[length - 1] == '"';
    json_put(map, "file", json_stringn(text + quoted, length - 2 * quoted));
    return map;
}

/* Returns the material that the next line belongs to. */
static json_t *read_line(char *line, json_t *materials, json_t *material) {
    const char *rest = after_word(line);
    line[strcspn(line, " ")] = 0;
    for (char *c = line; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    if (strcmp(line, "newmtl") == 0)
        return json_open_object(materials, rest);
    if (strcmp(line, "pr") == 0 || strcmp(line, "pm") == 0)
        json_put(material, line[1] == 'r' ? "Pr" : "Pm", number_at(rest));
    else if (*rest &&
             (strncmp(line, "map_", 4) == 0 || strcmp(line, "bump") == 0 || strcmp(line, "norm") == 0))
        json_put(material, line, read_map(rest));
    return material;
}

void mtl_read(const char *text, size_t size, json_t *materials) {
    json_t *material = NULL;
    for (const char *end; (end = memchr(text, '\n', size)) != NULL;
         size -= (size_t)(end + 1 - text), text = end + 1) {
        char *line = strndup(text, (size_t)(end - text));
        if (line)
            material = read_line(line, materials, material);
        free(line);
    }
}
