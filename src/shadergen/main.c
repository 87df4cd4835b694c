/* Writes fogmath for one shading language, from the shader sources and the C formulas. */
#include "library.h"
#include "printer.h"

#include <stdio.h>
#include <stdlib.h>

int main(const int count, char **const arguments) {
    const dialect *const language = count > 2 ? dialect_for_extension(arguments[1]) : NULL;
    if (!language) {
        tree_fail("usage: shadergen glsl|hlsl|wgsl|gdshaderinc SOURCE.glsl... HEADER.h...");
    }
    printer_write(language, library_read(arguments + 2, (size_t)count - 2));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        tree_fail("cannot write the output");
    }
    return EXIT_SUCCESS;
}
