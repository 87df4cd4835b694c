#!/bin/bash
# Installs the source archive in each way that docs/install.md gives, and uses the result from
# outside the checkout. `make test-install` passes the build folder and the version.
# shellcheck disable=SC2317 # the tests are called by name
set -uo pipefail
root=$PWD
build=$1
version=$2
archive=$build/fogmath-$version.tar.gz
examples=$root/docs/examples/install
greeting="fogmath $version: 0.1945"

unset MAKEFLAGS MFLAGS MAKELEVEL PREFIX LIBDIR DESTDIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each test starts in an empty folder, with the archive unpacked in it as `source`.
unpack() {
    tar -xzf "$archive"
    mv "fogmath-$version" source
}

# Installs from the checkout, where the command is already built.
install_all() {
    make -C "$root" BUILD="$(realpath --relative-to="$root" "$build")" install "$@"
}

# Compiles an example with a package's flags. eval undoes the escapes that pkg-config adds.
compile_with() {
    eval "cc -std=c99 -Wall -Wextra -Werror \"\$examples/$2\" $(pkg-config --cflags --libs "$1") -o renderer"
}

build_with_cmake() {
    cmake -S "$examples/$1" -B renderer "${@:2}"
    cmake --build renderer
    test "$(renderer/renderer)" = "$greeting"
}

test_archive_holds_every_tracked_file() {
    if [ -e "$root/.git" ]; then
        git -C "$root" ls-files >tracked
        (cd source && xargs -d '\n' ls -d) <tracked >/dev/null
    fi
    test ! -e source/build
}

test_headers_install_with_no_compiler_or_pkg_config() {
    mkdir bin
    for tool in make sed install chmod; do
        ln -s "$(command -v $tool)" bin
    done
    PATH=$PWD/bin make -C source install-headers PREFIX="$PWD/prefix" 2>errors
    test ! -s errors
    test ! -e source/build
    diff -r source/include prefix/include
}

test_pkg_config_finds_the_headers() {
    prefix="$PWD/R&D's fog"
    make -C source install-headers PREFIX="$prefix"
    rm -r source
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    compile_with fogmath main.c
    test "$(./renderer)" = "$greeting"
    test "$(pkg-config --modversion fogmath)" = "$version"
}

test_exact_library_needs_only_mpfr() {
    PKG_CONFIG_LIBDIR=$PWD make -C source install-exact PREFIX="$PWD/prefix" CFLAGS=-O0
    rm -r source
    export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
    compile_with fogmath-exact exact.c
    test "$(./renderer)" = 0.194473084962
    echo '#include <fogmath/exact.h>' | c++ -Iprefix/include -Wall -Werror -fsyntax-only -x c++ -
    cc -shared -Wl,--whole-archive prefix/lib/libfogmath-exact.a -Wl,--no-whole-archive \
        -Wl,--no-undefined -lmpfr -lgmp -lm -o whole.so
    nm --extern-only --defined-only --just-symbols prefix/lib/libfogmath-exact.a | sort >defined
    grep -oP 'fog_exact_\w+(?=\()' prefix/include/fogmath/exact.h | sort -u | diff - defined
}

test_find_package_after_make_install_and_a_move() {
    make -C source install-headers PREFIX="$PWD/first"
    rm -r source
    mv first moved
    build_with_cmake found -DCMAKE_PREFIX_PATH="$PWD/moved"
}

test_cmake_installs_the_same_as_make() {
    make -C source install-headers PREFIX="$PWD/by-make"
    cmake -S source -B configured
    cmake --install configured --prefix "$PWD/prefix"
    rm -r source configured
    diff -r --exclude=fogmath.pc by-make prefix
    PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig compile_with fogmath main.c
    test "$(./renderer)" = "$greeting"
    rm renderer
    build_with_cmake found -DCMAKE_PREFIX_PATH="$PWD/prefix"
}

test_find_package_heeds_the_version() {
    make -C source install-headers PREFIX="$PWD/prefix"
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.19)
project(versions NONE)
foreach(request "$version;EXACT" 0.9 999 0.1...$version 0.1...<$version)
    find_package(fogmath \${request} QUIET)
    file(APPEND \${PROJECT_SOURCE_DIR}/found \${fogmath_FOUND})
endforeach()
END
    cmake -B configured -DCMAKE_PREFIX_PATH="$PWD/prefix"
    test "$(cat found)" = 11010
}

test_fetch_content_from_a_git_url() {
    git -C source init --quiet --initial-branch=main
    git -C source add --all
    git -C source -c user.name=test -c user.email=test@localhost commit --quiet -m Import
    build_with_cmake fetched -DFOGMATH_URL="file://$PWD/source" -DFOGMATH_TAG=main
    cmake --install renderer --prefix "$PWD/prefix"
    test ! -e prefix
}

test_single_header_stands_alone_under_any_name() {
    make -C source single-header
    mkdir fogmath
    cp source/build/single/fogmath.h fogmath/batch.h
    rm -r source
    cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I. \
        "$root"/verify/consumer/*.c -lm -o native
    ./native
    aarch64-linux-gnu-g++ -static -Wall -Werror -I. "$root"/verify/consumer/*.c -o arm
    qemu-aarch64 arm | grep neon
}

test_destdir_stages_and_uninstall_undoes() {
    mkdir -p stage/opt/fog/bin
    touch stage/opt/fog/bin/other
    (umask 077 && install_all DESTDIR="$PWD/stage" PREFIX=/opt/fog)
    test -x stage/opt/fog/bin/fogmath
    grep -x prefix=/opt/fog stage/opt/fog/lib/pkgconfig/fogmath.pc
    test -z "$(grep -rl "$PWD" stage; find stage ! -perm -004)"
    make -C source uninstall DESTDIR="$PWD/stage" PREFIX=/opt/fog
    test "$(find stage ! -type d -o -name fogmath)" = stage/opt/fog/bin/other
}

# The binary is alone in a new place, and names no folder of the build that it could fall back on.
test_installed_command_needs_no_source_tree() {
    install_all PREFIX="$PWD/prefix"
    mv prefix/bin/fogmath .
    rm -r source prefix
    strip -o stripped fogmath
    test "$(grep -cF "$root" stripped)" = 0
    ./fogmath plot textbook -o textbook.svg
    grep '</svg>' textbook.svg
    cat >body <<END
float transmittance(fog_probe p) {
    return fog_transmittance(p.density * p.ray_length);
}
END
    (echo '#include "fogmath.glsl"' && cat body) >fog.glsl
    (echo '#include <fogmath/fogmath.h>' && cat body) >fog.c
    ./fogmath check --glsl fog.glsl --falloff 0
    ./fogmath check --c fog.c --falloff 0
}

test_every_version_agrees() {
    printf '#include <fogmath/types.h>\nFOG_VERSION_MAJOR FOG_VERSION_MINOR FOG_VERSION_PATCH\n' >v.c
    test "$(cc -E -P -Isource/include v.c | tail -n 1 | tr ' ' .)" = "$version"
    test "$("$build/fogmath" --version)" = "fogmath $version"
}

test_man_page_has_every_command_and_flag() {
    install_all PREFIX="$PWD/prefix"
    LC_ALL=C man --warnings -M prefix/share/man fogmath >page 2>warnings
    test ! -s warnings
    grep "fogmath $version" page
    for command in eval apply check convert plot; do
        sed -n "/^FOGMATH ${command^^}/,/^[A-Z]/p" page | grep -oE -- '--[a-z-]+' | sort -u >in-page
        "$build/fogmath" $command --help | grep -oE -- '--[a-z-]+' | sort -u | diff - in-page
    done
}

passed=0
failed=0
for name in $(compgen -A function test_); do
    mkdir "$scratch/$name"
    (
        set -ex
        cd "$scratch/$name"
        unpack
        "$name"
    ) >"$scratch/log" 2>&1
    status=$?
    if [ $status -eq 0 ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: ${name#test_}"
        tail -n 25 "$scratch/log"
    fi
done
echo "install: $passed passed, $failed failed"
test $failed -eq 0
