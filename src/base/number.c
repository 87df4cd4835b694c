#include "base/number.h"

#include <fogmath/srgb.h>

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads the number that fills the first `length` characters of `text`. */
static bool parse_span(const char *text, size_t length, double *value, io_error *error) {
    char *end = NULL;
    errno = 0;
    const double parsed = strtod(text, &end);
    if (end == text || end + strspn(end, " \t") != text + length || isnan(parsed)) {
        return io_fail(error, "'%.*s' is not a number", (int)length, text);
    }
    if (errno == ERANGE && isinf(parsed)) {
        return io_fail(error, "'%.*s' is too large", (int)length, text);
    }
    *value = parsed;
    return true;
}

bool number_parse(const char *text, double *value, io_error *error) {
    return parse_span(text, strlen(text), value, error);
}

bool number_parse_integer(const char *text, int64_t least, int64_t most, int64_t *value,
                          io_error *error) {
    double parsed = 0.0;
    if (!number_parse(text, &parsed, error)) {
        return false;
    }
    if (parsed != floor(parsed) || parsed < (double)least || parsed > (double)most ||
        fabs(parsed) > 0x1p53) {
        return io_fail(error, "'%s' is not a whole number from %" PRId64 " to %" PRId64, text,
                       least, most);
    }
    *value = (int64_t)parsed;
    return true;
}

bool number_parse_list(const char *text, double *values, size_t count, io_error *error) {
    const char *item = text;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(item, ",");
        if ((item[length] == '\0') != (i + 1 == count)) {
            return io_fail(error, "'%s' is not %zu numbers with commas between them", text, count);
        }
        if (!parse_span(item, length, &values[i], error)) {
            return false;
        }
        if (isinf(values[i])) {
            return io_fail(error, "'%s' must be finite", text);
        }
        item += length + 1;
    }
    return true;
}

bool number_parse_fraction(const char *text, double *value, io_error *error) {
    const size_t length = strcspn(text, "/");
    double divisor = 1.0;
    if (!parse_span(text, length, value, error) ||
        (text[length] == '/' && !number_parse(text + length + 1, &divisor, error))) {
        return false;
    }
    *value /= divisor;
    return divisor != 0.0 || io_fail(error, "'%s' divides by zero", text);
}

bool number_parse_range(const char *text, double *low, double *high, io_error *error) {
    const char *colon = strchr(text, ':');
    if (colon == NULL) {
        return io_fail(error, "'%s' is not LO:HI", text);
    }
    return parse_span(text, (size_t)(colon - text), low, error) &&
           number_parse(colon + 1, high, error);
}

bool number_parse_choice(const char *text, const char *choices, int32_t *index, io_error *error) {
    const char *word = text + strspn(text, " ");
    const char *choice = choices;
    for (int32_t position = 0; *choice != '\0'; position++) {
        const size_t length = strcspn(choice, "|");
        if (strncasecmp(word, choice, length) == 0 &&
            word[length + strspn(word + length, " ")] == '\0') {
            *index = position;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return io_fail(error, "'%s' is not one of %s", text, choices);
}

/* %g drops trailing zeros, and any decimal of up to *_DIG digits survives the type, so the search
 * for the shortest text can start there. */
number_text number_format(double value) {
    number_text result;
    int digits = DBL_DIG;
    do {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
    } while (strtod(result.text, NULL) != value && digits++ < DBL_DECIMAL_DIG);
    return result;
}

number_text number_format_float(float value) {
    number_text result;
    int digits = FLT_DIG;
    do {
        snprintf(result.text, sizeof result.text, "%.*g", digits, (double)value);
    } while (strtof(result.text, NULL) != value && digits++ < FLT_DECIMAL_DIG);
    return result;
}

number_text number_format_choice(const char *choices, int32_t index) {
    for (int32_t i = 0; i < index; i++) {
        choices = strchr(choices, '|') + 1;
    }
    number_text result;
    snprintf(result.text, sizeof result.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return result;
}

bool number_parse_color(const char *text, double color[3], io_error *error) {
    const char *digits = text + (text[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return io_fail(error, "'%s' is not a colour of the form '#rrggbb'", text);
    }
    const unsigned long codes = strtoul(digits, NULL, 16);
    for (int channel = 0; channel < 3; channel++) {
        const double encoded = (double)((codes >> (16 - 8 * channel)) & 0xFF) / 255.0;
        color[channel] = fog_srgb_decode_d(encoded);
    }
    return true;
}
