/* Chords as text. */
#include "input/chord.h"

#include "base/math.h"

#include <string.h>

enum {
    DT_FUNCTION_KEYS = 24
};

typedef struct dt_key_name {
    const char *name;
    uint32_t value;
} dt_key_name;

/* The first name of a value is the one written. */
static const dt_key_name key_names[] = {
    {"none", DETENT_KEY_NONE},
    {"backspace", DETENT_KEY_BACKSPACE},
    {"tab", DETENT_KEY_TAB},
    {"enter", DETENT_KEY_ENTER},
    {"return", DETENT_KEY_ENTER},
    {"escape", DETENT_KEY_ESCAPE},
    {"esc", DETENT_KEY_ESCAPE},
    {"space", DETENT_KEY_SPACE},
    {"delete", DETENT_KEY_DELETE},
    {"del", DETENT_KEY_DELETE},
    {"insert", DETENT_KEY_INSERT},
    {"home", DETENT_KEY_HOME},
    {"end", DETENT_KEY_END},
    {"page_up", DETENT_KEY_PAGE_UP},
    {"pageup", DETENT_KEY_PAGE_UP},
    {"page_down", DETENT_KEY_PAGE_DOWN},
    {"pagedown", DETENT_KEY_PAGE_DOWN},
    {"left", DETENT_KEY_LEFT},
    {"right", DETENT_KEY_RIGHT},
    {"up", DETENT_KEY_UP},
    {"down", DETENT_KEY_DOWN},
};

static const dt_key_name modifier_names[] = {
    {"ctrl", DETENT_MODIFIER_CTRL},  {"control", DETENT_MODIFIER_CTRL}, {"alt", DETENT_MODIFIER_ALT},
    {"option", DETENT_MODIFIER_ALT}, {"shift", DETENT_MODIFIER_SHIFT},  {"super", DETENT_MODIFIER_SUPER},
    {"cmd", DETENT_MODIFIER_SUPER},  {"meta", DETENT_MODIFIER_SUPER},
};

static uint32_t ascii_lower(uint32_t code) {
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

static const char *name_of_key(uint32_t key) {
    for (size_t i = 0; i < DT_COUNT(key_names); i++) {
        if (key_names[i].value == key) {
            return key_names[i].name;
        }
    }
    return NULL;
}

static bool is_function_key(uint32_t key) {
    return key >= DETENT_KEY_F1 && key < DETENT_KEY_F1 + DT_FUNCTION_KEYS;
}

static bool is_character_key(uint32_t key) {
    return key > ' ' && key <= 0x10ffff && (key < 0x7f || key > 0x9f) && (key < 0xd800 || key > 0xdfff);
}

bool detent__chord_normalize(detent_chord *chord) {
    chord->key = ascii_lower(chord->key);
    bool known = name_of_key(chord->key) || is_function_key(chord->key) || is_character_key(chord->key);
    return known && chord->modifiers < (uint32_t)DETENT_MODIFIER_SUPER << 1;
}

static size_t encode_utf8(uint32_t code, char *bytes) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3f));
    }
    bytes[0] = (char)(length == 1 ? code : (0xff00u >> length & 0xff) | code);
    return length;
}

/* Reads a word that is exactly one character, in its shortest encoding. */
static bool read_character(const char *word, size_t length, uint32_t *key) {
    if (length > 4) {
        return false;
    }
    uint32_t code = (unsigned char)word[0] & (length == 1 ? 0x7fu : 0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((unsigned char)word[i] & 0x3fu);
    }
    char again[4];
    *key = ascii_lower(code);
    return is_character_key(code) && encode_utf8(code, again) == length && memcmp(again, word, length) == 0;
}

static bool read_function_key(const char *word, size_t length, uint32_t *key) {
    if (length < 2 || length > 3 || (word[0] != 'f' && word[0] != 'F')) {
        return false;
    }
    uint32_t number = 0;
    for (size_t i = 1; i < length; i++) {
        if (word[i] < '0' || word[i] > '9') {
            return false;
        }
        number = number * 10 + (uint32_t)(word[i] - '0');
    }
    *key = DETENT_KEY_F1 + number - 1;
    return is_function_key(*key);
}

static bool read_named(const dt_key_name *names, size_t count, const char *word, size_t length,
                       uint32_t *value) {
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        while (same < length && ascii_lower((unsigned char)word[same]) == (uint32_t)names[i].name[same]) {
            same++;
        }
        if (same == length && names[i].name[length] == '\0') {
            *value = names[i].value;
            return true;
        }
    }
    return false;
}

static bool read_key(const char *word, size_t length, uint32_t *key) {
    return read_named(key_names, DT_COUNT(key_names), word, length, key) ||
           read_function_key(word, length, key) || read_character(word, length, key);
}

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

detent_result detent_chord_parse(const char *text, detent_chord *chord) {
    if (!text || !chord) {
        return DETENT_ERROR_NULL;
    }
    detent_chord read = {0, 0};
    for (const char *word = after_blanks(text); *word;) {
        size_t length = 1 + strcspn(word + 1, "+ \t"); /* A word may itself be the plus key. */
        const char *rest = after_blanks(word + length);
        uint32_t modifier;
        if (*rest == '\0' && read_key(word, length, &read.key)) {
            break;
        }
        if (*rest != '+' || *after_blanks(rest + 1) == '\0' ||
            !read_named(modifier_names, DT_COUNT(modifier_names), word, length, &modifier)) {
            return DETENT_ERROR_UNKNOWN_NAME;
        }
        read.modifiers |= modifier;
        word = after_blanks(rest + 1);
    }
    *chord = read;
    return DETENT_OK;
}

static size_t write_word(char *text, const char *word) {
    size_t length = strlen(word);
    memcpy(text, word, length + 1);
    return length;
}

static size_t write_key(char *text, uint32_t key) {
    const char *name = name_of_key(key);
    if (name || !is_function_key(key)) {
        return name ? write_word(text, name) : encode_utf8(key, text);
    }
    uint32_t number = key - DETENT_KEY_F1 + 1;
    size_t length = write_word(text, "f");
    if (number >= 10) {
        text[length++] = (char)('0' + number / 10);
    }
    text[length] = (char)('0' + number % 10);
    return length + 1;
}

detent_result detent_chord_format(detent_chord chord, char *text, size_t capacity) {
    if (!text) {
        return DETENT_ERROR_NULL;
    }
    if (!detent__chord_normalize(&chord)) {
        return DETENT_ERROR_VALUE;
    }
    char written[DETENT_CHORD_TEXT_SIZE] = "";
    size_t length = 0;
    for (size_t i = 0; i < DT_COUNT(modifier_names); i++) {
        if (chord.modifiers & modifier_names[i].value) {
            chord.modifiers &= ~modifier_names[i].value;
            length += write_word(written + length, modifier_names[i].name);
            length += write_word(written + length, "+");
        }
    }
    length += write_key(written + length, chord.key);
    if (length >= capacity) {
        return DETENT_ERROR_VALUE;
    }
    memcpy(text, written, length + 1);
    return DETENT_OK;
}
