# The Debian 12 packages that the project needs. The header itself needs none of them.
# Other files in mk/ add what their own job needs.
DEPS_COMMAND += build-essential pkg-config libmpfr-dev libgsl-dev libopenexr-dev libpng-dev \
    libjpeg-dev libtiff-dev libstb-dev libjansson-dev libcsv-dev libepoxy-dev libegl1 libegl-mesa0 libgles2 libgl1 libgl1-mesa-dri \
    gnuplot-nox
DEPS_TESTS += libcriterion-dev clang glslang-tools spirv-cross spirv-tools qemu-user
DEPS_BENCH += libsleef-dev time
DEPS_CI += chromium clang-format clang-tidy libclang-rt-dev libomp-dev llvm shellcheck sollya \
    cmake git man-db gcc-mingw-w64-x86-64 gcc-i686-linux-gnu libc6-dev-i386-cross

# On an arm64 host, the native compiler goes by the cross compiler's name too.
DEPS_ARM = $(if $(filter aarch64,$(shell uname -m)),,gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
DEPS_CI_ARM = $(if $(DEPS_ARM),g++-aarch64-linux-gnu)
DEPS = $(DEPS_COMMAND) $(DEPS_TESTS) $(DEPS_ARM) $(DEPS_BENCH)

.PHONY: deps deps-ci
deps: ## install the Debian packages for the command, the tests and the benchmarks
	@sh tools/deps.sh $(DEPS)

deps-ci: ## those, and the browser, linters and cross compilers that .ci/run uses
	@sh tools/deps.sh $(DEPS) $(DEPS_CI) $(DEPS_CI_ARM)
