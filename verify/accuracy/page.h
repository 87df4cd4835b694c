/* The tables of docs/accuracy.md, from the rows, their records and the exhaustive sweeps. */
#ifndef FOGMATH_VERIFY_ACCURACY_PAGE_H
#define FOGMATH_VERIFY_ACCURACY_PAGE_H

#include <jansson.h>
#include <stdio.h>

/* For each row that was swept, the worst case of each sweep on each back end. */
#define ACCURACY_SWEEPS "docs/accuracy-sweeps.json"

json_t *accuracy_load_sweeps(void);
void accuracy_write_tables(FILE *page);

#endif
