#include "base/embedded.h"

#include <string.h>

const char *io_embedded_text(const char *folder, const char *name) {
    const size_t size = strlen(folder);
    for (const io_embedded_file *file = io_embedded_files; file->path != NULL; file++) {
        if (strncmp(file->path, folder, size) == 0 && strcmp(file->path + size, name) == 0) {
            return file->text;
        }
    }
    return NULL;
}
