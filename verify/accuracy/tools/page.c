/* Prints the tables of docs/accuracy.md. */
#include "accuracy/page.h"

int main(void) {
    accuracy_write_tables(stdout);
    return fflush(stdout) != 0;
}
