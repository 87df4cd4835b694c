/* The project's files that the command needs when it runs: the headers and shaders that code under
 * test may include, and the plot scripts. They are built in, so it works wherever it is copied. */
#ifndef FOGMATH_BASE_EMBEDDED_H
#define FOGMATH_BASE_EMBEDDED_H

typedef struct {
    const char *path; /* from the project's root */
    const char *text;
} io_embedded_file;

/* Ends with a NULL path. Written by tools/embed.sh. */
extern const io_embedded_file io_embedded_files[];

/* The text of the file whose path is `folder` and then `name`, or NULL. */
const char *io_embedded_text(const char *folder, const char *name);

#endif
