#!/bin/sh
# Prints the man page: the template, with each subcommand's --help in place of the line @COMMANDS@.
set -eu
template=$1
fogmath=$2

# Continued lines are joined, and a list of choices may break after any bar.
to_roff() {
    sed -e ':join' -e '/\\$/{N;s/\\\n *//;b join' -e '}' |
        sed -e 's/\\/\\e/g' -e 's/|/|\\:/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" | awk '
        NR == 1 {
            colon = index($0, ": ")
            print ".SH " toupper(substr($0, 1, colon - 1))
            print toupper(substr($0, colon + 2, 1)) substr($0, colon + 3) "."
            next
        }
        /^$/ { next }
        /^[A-Z].*:$/ { sub(/:$/, ""); print ".SS " $0; next }
        /^  \\-/ {
            sub(/^  /, ""); gap = index($0, "  ")
            print ".TP\n\\fB" (gap ? substr($0, 1, gap - 1) : $0) "\\fR"
            $0 = gap ? substr($0, gap) : ""
        }
        /^  fogmath/ { print ".HP" }
        { sub(/^ +/, "") }
        $0 != "" { print "\\&" $0 }'
}

version=$("$fogmath" --version)
commands=$("$fogmath" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$template"
for command in $commands; do
    "$fogmath" "$command" --help | to_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
