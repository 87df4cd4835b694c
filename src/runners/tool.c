#include "runners/tool.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int check_run_tool(const char *const *arguments, const char *input, char **output,
                   io_error *error) {
    FILE *const in = fdopen(memfd_create("input", MFD_CLOEXEC), "w+");
    FILE *const out = fdopen(memfd_create("output", MFD_CLOEXEC), "w+");
    if (in == NULL || out == NULL || fputs(input, in) < 0) {
        abort();
    }
    const int kept = dup(STDERR_FILENO);
    dup2(fileno(out), STDERR_FILENO);
    const int status = io_process_run(arguments, in, out, error);
    dup2(kept, STDERR_FILENO);
    close(kept);
    size_t size = 0;
    *output = NULL;
    rewind(out);
    if (getdelim(output, &size, '\0', out) < 0) {
        free(*output);
        *output = strdup("");
    }
    fclose(in);
    fclose(out);
    return status;
}
