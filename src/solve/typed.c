#include "solve/typed.h"

#include <string.h>

static bool field_is_blank(const dt_typed_field *field) {
    return !field->negative && field->digits[0] == '\0';
}

static void show_typed(dt_typed *typed) {
    int last = 2;
    while (last > typed->current && field_is_blank(&typed->fields[last])) {
        last--;
    }
    char *end = typed->text;
    for (int i = 0; i <= last; i++) {
        if (i > 0) {
            *end++ = ';';
            *end++ = ' ';
        }
        if (typed->fields[i].negative) {
            *end++ = '-';
        }
        for (const char *digit = typed->fields[i].digits; *digit; digit++) {
            *end++ = *digit;
        }
    }
    *end = '\0';
}

static void erase_typed(dt_typed *typed) {
    dt_typed_field *field = &typed->fields[typed->current];
    size_t length = strlen(field->digits);
    if (length > 0) {
        field->digits[length - 1] = '\0';
    } else if (field->negative) {
        field->negative = false;
    } else if (typed->current > 0) {
        typed->current--;
    } else {
        *typed = (dt_typed){.current = 0};
    }
}

static void append_typed(dt_typed_field *field, char character) {
    size_t length = strlen(field->digits);
    bool has_point = strchr(field->digits, '.') != NULL;
    if (character == '.' ? !has_point : length - has_point < DT_TYPED_DIGITS) {
        field->digits[length] = character;
        field->digits[length + 1] = '\0';
    }
}

bool detent__typed_press(dt_typed *typed, uint32_t key) {
    dt_typed_field *field = &typed->fields[typed->current];
    if (key >= '0' && key <= '9') {
        append_typed(field, (char)key);
    } else if (key == '.' || key == ',') {
        append_typed(field, '.');
    } else if (key == '-' || key == '+') {
        field->negative = key == '-' && !field->negative;
    } else if (key == DETENT_KEY_BACKSPACE) {
        erase_typed(typed);
    } else {
        return false;
    }
    show_typed(typed);
    return true;
}

void detent__typed_next_field(dt_typed *typed, int count) {
    typed->current = (typed->current + 1) % count;
    show_typed(typed);
}

dt_typed detent__typed_first_field(const dt_typed *typed) {
    dt_typed first = {.fields = {typed->fields[0]}};
    show_typed(&first);
    return first;
}

/* Both the digits and the power of ten are exact, so one division rounds as a parser would. */
double detent__typed_value(const dt_typed *typed, int field, double blank) {
    double whole = 0;
    double divisor = 1;
    bool any = false;
    bool after_point = false;
    for (const char *digit = typed->fields[field].digits; *digit; digit++) {
        if (*digit == '.') {
            after_point = true;
        } else {
            whole = whole * 10 + (*digit - '0');
            divisor *= after_point ? 10 : 1;
            any = true;
        }
    }
    double value = any ? whole / divisor : blank;
    return typed->fields[field].negative ? 0 - value : value;
}
