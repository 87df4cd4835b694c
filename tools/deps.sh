#!/bin/sh
# Installs those of the named Debian packages that are missing. If none is, apt is left alone.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Install the equivalents of these Debian packages: $*" >&2
    exit 1
fi

missing=
for package in "$@"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
        grep -qx installed; then
        missing="$missing $package"
    fi
done
if [ -z "$missing" ]; then
    echo "All $# packages are installed."
    exit 0
fi

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

echo "Installing$missing"
# One unreachable source fails the update, but need not fail the installation.
apt_get update || echo "Some package lists are out of date; trying anyway." >&2
# shellcheck disable=SC2086 # one word for each package
apt_get install -y --no-install-recommends $missing
