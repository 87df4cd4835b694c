/* Numbers and choices as users type them, and numbers as the command prints them. */
#ifndef FOGMATH_BASE_NUMBER_H
#define FOGMATH_BASE_NUMBER_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The whole of `text`, blanks around it apart, must be one number. "inf" is one; "nan" and a value
 * too large for a double are not. The error quotes the text, and the caller says where it stood. */
bool number_parse(const char *text, double *value, io_error *error);

/* A whole number from `least` to `most`, which lie within 2^53 of zero. "1e6" is one. */
bool number_parse_integer(const char *text, int64_t least, int64_t most, int64_t *value,
                          io_error *error);

/* Exactly `count` finite numbers with commas between them. */
bool number_parse_list(const char *text, double *values, size_t count, io_error *error);

/* A number, or one divided by another: "1/255". */
bool number_parse_fraction(const char *text, double *value, io_error *error);

/* Two numbers, as LO:HI. */
bool number_parse_range(const char *text, double *low, double *high, io_error *error);

/* The position of `text` in `choices`, which reads "first|second|third". */
bool number_parse_choice(const char *text, const char *choices, int32_t *index, io_error *error);

/* "#rrggbb", in sRGB, as linear light. */
bool number_parse_color(const char *text, double color[3], io_error *error);

typedef struct {
    char text[40];
} number_text;

/* The fewest digits that read back as the same value: printf("%s", number_format(x).text). */
number_text number_format(double value);
number_text number_format_float(float value);

/* The choice at a position in `choices`, which must have that many. */
number_text number_format_choice(const char *choices, int32_t index);

#endif
