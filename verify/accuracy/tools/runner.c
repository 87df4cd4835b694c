/* Answers calls on standard input and output, so that the suite can measure a build of the header
 * that it cannot link: another processor's, or another compiler's. */
#include "accuracy/calls.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    call_request request;
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        const size_t numbers = request.width * request.count;
        double *const inputs = calloc(numbers + request.count + 1, sizeof *inputs);
        if (inputs == NULL || fread(inputs, sizeof *inputs, numbers, stdin) != numbers) {
            errx(2, "cannot read the inputs of %s", request.call);
        }
        double *const results = inputs + numbers;
        const bool answered = call_answer(&request, results, inputs);
        putchar(answered);
        fwrite(results, sizeof *results, answered ? request.count : 0, stdout);
        fflush(stdout);
        free(inputs);
    }
    return 0;
}
