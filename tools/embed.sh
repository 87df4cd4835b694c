#!/bin/sh
# Prints the C source of src/base/embedded.h's table, for the files named as arguments.
set -eu
echo '#include "base/embedded.h"'
echo 'const io_embedded_file io_embedded_files[] = {'
for file in "$@"; do
    echo "{\"$file\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
