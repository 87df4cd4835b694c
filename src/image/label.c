#include "image/label.h"

#include <string.h>

enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 8 };

/* From ' ' to '~'. Each byte is a row of dots, from the top down, with the left dot in bit 4. */
static const uint64_t glyphs['~' - ' ' + 1] = {
    0x0000000000000000, 0x0404040404000400, 0x0a0a0a0000000000, 0x0a0a1f0a1f0a0a00,
    0x040f140e051e0400, 0x1919020408131300, 0x0c12140815120d00, 0x0404040000000000,
    0x0204080808040200, 0x0804020202040800, 0x0004150e15040000, 0x0004041f04040000,
    0x0000000000040408, 0x0000000e00000000, 0x0000000000000400, 0x0102020408081000,
    0x0e11111111110e00, 0x040c040404040e00, 0x0e11010204081f00, 0x0e11010601110e00,
    0x02060a121f020200, 0x1f101e0101110e00, 0x0608101e11110e00, 0x1f01020204040400,
    0x0e11110e11110e00, 0x0e11110f01020c00, 0x0000040000000400, 0x0000040000040408,
    0x0002040804020000, 0x00001f001f000000, 0x0008040204080000, 0x0e11010204000400,
    0x0e11171517100e00, 0x0e11111f11111100, 0x1e11111e11111e00, 0x0e11101010110e00,
    0x1e11111111111e00, 0x1f10101e10101f00, 0x1f10101e10101000, 0x0e11101311110f00,
    0x1111111f11111100, 0x0e04040404040e00, 0x0101010101110e00, 0x1112141814121100,
    0x1010101010101f00, 0x111b151511111100, 0x1119191513131100, 0x0e11111111110e00,
    0x1e11111e10101000, 0x0e11111115120d00, 0x1e11111e12111100, 0x0e11100e01110e00,
    0x1f04040404040400, 0x1111111111110e00, 0x111111110a0a0400, 0x11111115151b1100,
    0x11110a040a111100, 0x11110a0404040400, 0x1f01020408101f00, 0x0e08080808080e00,
    0x1008080402020100, 0x0e02020202020e00, 0x040a110000000000, 0x000000000000001f,
    0x0804000000000000, 0x00000e010f110f00, 0x10101e1111111e00, 0x00000f1010100f00,
    0x01010f1111110f00, 0x00000e111f100f00, 0x06081e0808080800, 0x00000f11110f010e,
    0x10101e1111111100, 0x04000c0404040e00, 0x020006020202020c, 0x101012141c121100,
    0x0c04040404040e00, 0x00001e1515151500, 0x00001e1111111100, 0x00000e1111110e00,
    0x00001e1111111e10, 0x00000f1111110f01, 0x0000161910101000, 0x00000f100e011e00,
    0x08081e0808080600, 0x0000111111110f00, 0x00001111110a0400, 0x0000111115150a00,
    0x0000110a040a1100, 0x00001111110f010e, 0x00001f0204081f00, 0x0204040804040200,
    0x0404040404040400, 0x0804040204040800, 0x0000081502000000,
};

int32_t label_width(const char *text, int32_t scale) {
    return (int32_t)strlen(text) * LABEL_CELL_WIDTH * scale;
}

void label_fill(io_image *image, image_window area, fog_rgb color) {
    const float opaque[] = {color.r, color.g, color.b, 1.0f};
    for (int32_t row = area.y < 0 ? 0 : area.y; row < area.y + area.height && row < image->height;
         row++) {
        for (int32_t x = area.x < 0 ? 0 : area.x; x < area.x + area.width && x < image->width;
             x++) {
            memcpy(image_pixel(image, x, row), opaque, (size_t)image->channels * sizeof(float));
        }
    }
}

void label_draw(io_image *image, int32_t x, int32_t row, int32_t scale, fog_rgb color,
                const char *text) {
    for (; *text != '\0'; text++, x += LABEL_CELL_WIDTH * scale) {
        const uint64_t glyph = glyphs[(*text >= ' ' && *text <= '~' ? *text : '?') - ' '];
        for (int32_t down = 0; down < GLYPH_ROWS; down++) {
            const uint64_t dots = glyph >> (8 * (GLYPH_ROWS - 1 - down));
            for (int32_t across = 0; across < GLYPH_COLUMNS; across++) {
                if ((dots >> (GLYPH_COLUMNS - 1 - across)) & 1) {
                    label_fill(image,
                               (image_window){x + across * scale, row + down * scale, scale, scale},
                               color);
                }
            }
        }
    }
}
