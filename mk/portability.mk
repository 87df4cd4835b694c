# Other people's builds of the header. Each compiles verify/consumer with warnings as errors, and
# runs it. A build's name is COMPILER.STANDARD.FLAGS, from the tables below.
compiler.gcc := gcc
compiler.clang := clang
compiler.arm-gcc := aarch64-linux-gnu-gcc -static
compiler.arm-clang := clang --target=aarch64-linux-gnu -static
compiler.x86-gcc := i686-linux-gnu-gcc -static
compiler.x86-clang := clang --target=i686-linux-gnu -static
compiler.mingw-gcc := x86_64-w64-mingw32-gcc
compiler.mingw-clang = clang --target=x86_64-w64-mingw32 \
    -L$(dir $(shell x86_64-w64-mingw32-gcc -print-libgcc-file-name))
compiler.clang19 := clang-19
compiler.zig := zig cc
# conda-forge pairs Emscripten with an older Binaryen than it asks for.
compiler.wasm-emcc := emcc -Wno-version-check -sSTACK_SIZE=1MB

# Windows programs are linked but not run.
runner.arm := qemu-aarch64
runner.x86 := qemu-i386
runner.wasm := node
runner.mingw := echo ' linked only'; test -s

flags.O0 := -O0
flags.O1 := -O1
flags.O2 := -O2
flags.native := -O3 -march=native
flags.fast-math := -O2 -ffast-math
flags.no-evex512 := -O2 -mno-evex512
flags.sse2 := -O2 -msse2 -mfpmath=sse

STANDARDS := c99 c11 c++11 c++20
PORTABLE_BUILDS := \
    $(foreach compiler,gcc clang arm-gcc arm-clang,$(STANDARDS:%=$(compiler).%.O2)) \
    gcc.c99.O0 clang.c++11.O0 arm-gcc.c11.O0 gcc.gnu11.native \
    gcc.c11.fast-math clang.c++20.fast-math arm-gcc.gnu11.fast-math \
    x86-gcc.c99.O2 x86-gcc.gnu11.O2 x86-gcc.c11.sse2 x86-clang.c11.O2 \
    mingw-gcc.c99.O2 mingw-clang.c++11.O2

# These run where their compiler is installed. `make deps-compilers` installs the last two.
COMPILERS ?= $(abspath $(BUILD))/compilers
DEPS_CI += clang-19
$(BUILD)/portability/%: export PATH := $(PATH):$(COMPILERS)/bin
if_installed = $(if $(shell PATH="$$PATH:$(COMPILERS)/bin" command -v $(1)),$(2))
PORTABLE_BUILDS += $(call if_installed,clang-19,clang19.c11.no-evex512) \
    $(call if_installed,zig,zig.c11.O2) $(call if_installed,emcc,wasm-emcc.c11.O1)

.PHONY: deps-compilers
deps-compilers: ## install zig and Emscripten from conda-forge, with micromamba
	test -x $(COMPILERS)/bin/emcc || \
	    micromamba create --yes --quiet --prefix $(COMPILERS) --channel conda-forge zig emscripten

STRICT := $(WARNINGS) -Werror -Iinclude
CONSUMER := $(wildcard verify/consumer/*.c)
name_part = $(word $(1),$(subst ., ,$*))
portable_program = $(@:.passed=$(if $(filter wasm-%,$*),.cjs,.exe))
language_of = -x $(if $(findstring ++,$(1)),c++,c) -std=$(1)

$(BUILD)/portability/%.passed: $(CONSUMER) verify/consumer/consumer.h $(HEADERS)
	@mkdir -p $(@D)
	@$(compiler.$(call name_part,1)) $(call language_of,$(call name_part,2)) \
	    $(flags.$(call name_part,3)) $(STRICT) -fno-exceptions $(CONSUMER) -lm -o $(portable_program)
	@printf '%s:' $* >$@; { $(runner.$(firstword $(subst -, ,$*))) $(portable_program); } >>$@; \
	    status=$$?; cat $@; exit $$status

# Each public header compiles as the only one, included twice, and in C++ with no warning of
# its casts.
$(BUILD)/portability/%.alone: include/fogmath/%.h $(HEADERS)
	@mkdir -p $(@D)
	@printf '#include <fogmath/%s.h>\n' $* $* >$@
	@$(foreach compiler,gcc clang,$(foreach standard,$(STANDARDS), \
	    $(compiler) $(call language_of,$(standard)) $(STRICT) -fsyntax-only \
	    $(if $(findstring ++,$(standard)),-Wold-style-cast) $@ &&)) echo '$*.h: alone'

.PHONY: test-portability
test-portability: $(PORTABLE_BUILDS:%=$(BUILD)/portability/%.passed) ## build and run the header as C and C++, and for other systems
test-portability: $(patsubst include/fogmath/%.h,$(BUILD)/portability/%.alone,$(wildcard include/fogmath/*.h))
