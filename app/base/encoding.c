#include "base/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The length of the well-formed sequence at `p`, or 0. */
static size_t sequence_length(const uint8_t *p, size_t left) {
    if (p[0] < 0x80)
        return 1;
    size_t length = p[0] >= 0xF0 ? 4 : p[0] >= 0xE0 ? 3 : 2;
    if (p[0] < 0xC2 || p[0] > 0xF4 || length > left)
        return 0;
    uint32_t code = p[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((p[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (p[i] & 0x3FU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10FFFF && (code & ~0x7FFU) != 0xD800 ? length : 0;
}

static bool is_utf8(const uint8_t *p, size_t size) {
    size_t step = 1;
    for (size_t i = 0; i < size && step; i += step)
        step = sequence_length(p + i, size - i);
    return step != 0;
}

static char *put_code(char *out, uint32_t code) {
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    *out++ = (char)(lead[tail] | code >> (6 * tail));
    while (tail--)
        *out++ = (char)(0x80 | (code >> (6 * tail) & 0x3F));
    return out;
}

static char *convert_utf16(const uint8_t *p, size_t size, bool big_endian, char *out) {
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)p[i + !big_endian] << 8 | p[i + big_endian];
        bool is_high = (unit & 0xFC00) == 0xD800;
        if ((unit & 0xFC00) == 0xDC00)
            out = put_code(out, high ? 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)) : 0xFFFD);
        else if (!is_high && (i || unit != 0xFEFF))
            out = put_code(out, unit);
        high = is_high ? unit : 0;
    }
    return out;
}

static char *convert_windows_1252(const uint8_t *p, size_t size, char *out) {
    static const uint16_t from_0x80[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                           0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                           0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                           0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    for (size_t i = 0; i < size;) {
        size_t length = sequence_length(p + i, size - i);
        memcpy(out, p + i, length);
        out = length ? out + length : put_code(out, p[i] < 0xA0 ? from_0x80[p[i] - 0x80] : p[i]);
        i += length ? length : 1;
    }
    return out;
}

bool utf8_from_any(const void *bytes, size_t size, utf8_text *text) {
    const uint8_t *p = bytes;
    bool big_endian = size >= 2 && ((p[0] == 0xFE && p[1] == 0xFF) || (!p[0] && p[1]));
    bool utf16 = big_endian || (size >= 2 && ((p[0] == 0xFF && p[1] == 0xFE) || (p[0] && !p[1])));
    while (size >= 3 && memcmp(p, "\xEF\xBB\xBF", 3) == 0) {
        p += 3;
        size -= 3;
    }
    *text = (utf8_text){(const char *)p, size, NULL};
    if (!utf16 && is_utf8(p, size))
        return true;
    char *out = malloc(size * 3 + 1);
    if (!out)
        return false;
    char *end = utf16 ? convert_utf16(p, size, big_endian, out) : convert_windows_1252(p, size, out);
    *end = 0;
    *text = (utf8_text){out, (size_t)(end - out), out};
    return true;
}

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *base64_encode(const char *prefix, const void *bytes, size_t size) {
    const uint8_t *p = bytes;
    size_t at = strlen(prefix);
    char *text = malloc(at + (size + 2) / 3 * 4 + 1);
    if (!text)
        return NULL;
    memcpy(text, prefix, at + 1);
    for (size_t i = 0; i < size; i += 3) {
        size_t count = size - i < 3 ? size - i : 3;
        uint32_t bits = 0;
        for (size_t k = 0; k < count; k++)
            bits |= (uint32_t)p[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            text[at++] = (char)(k <= count ? BASE64[bits >> (18 - 6 * k) & 63] : '=');
    }
    text[at] = 0;
    return text;
}

uint8_t *base64_decode(const char *text, size_t *size) {
    uint8_t digits[256] = {['-'] = 63, ['_'] = 64}; /* One more than each digit's value. */
    for (uint8_t i = 0; i < 64; i++)
        digits[(uint8_t)BASE64[i]] = (uint8_t)(i + 1);
    uint8_t *bytes = malloc(strlen(text) / 4 * 3 + 3);
    uint32_t bits = 0, held = 0;
    *size = 0;
    for (; bytes && *text; text++) {
        uint32_t digit = digits[(uint8_t)*text];
        if (!digit && strchr("= \t\r\n", *text))
            continue;
        if (!digit) {
            free(bytes);
            return NULL;
        }
        bits = bits << 6 | (digit - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return bytes;
}

char *uri_encode(const char *path) {
    char *uri = malloc(strlen(path) * 3 + 1);
    if (!uri)
        return NULL;
    char *out = uri;
    for (; *path; path++) {
        if (strchr("-._~/", *path) || memchr(BASE64, *path, 62))
            *out++ = *path;
        else
            out += snprintf(out, 4, "%%%02X", (uint8_t)*path);
    }
    *out = 0;
    return uri;
}

char *uri_decode(const char *uri) {
    char *path = malloc(strlen(uri) + 1);
    if (!path)
        return NULL;
    char *out = path;
    while (*uri) {
        char hex[3] = {0};
        if (*uri == '%' && uri[1])
            memcpy(hex, uri + 1, 2);
        long code = strspn(hex, "0123456789abcdefABCDEF") == 2 ? strtol(hex, NULL, 16) : 0;
        *out++ = (char)(code ? code : *uri);
        uri += code ? 3 : 1;
    }
    *out = 0;
    return path;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *p = bytes;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ p[i]) * 0x100000001B3ULL;
    return hash;
}
