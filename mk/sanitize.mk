# The suite and the fuzzers under the address and undefined-behaviour sanitizers. Both come from one
# Clang build, which a second make keeps in a folder of its own.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED := BUILD=$(BUILD)/sanitized CC=clang CXX=clang++ IS_SANITIZED=yes \
    CFLAGS='-O1 -gline-tables-only $(SANITIZERS)' CXXFLAGS='-O1 -gline-tables-only $(SANITIZERS)' \
    LDFLAGS='$(SANITIZERS)'

.PHONY: test-sanitized fuzz run-fuzzers

# A sanitizer's usual exit status, 1, would pass for the command's verdict on wrong fog.
test-sanitized: ## run the tests under ASan and UBSan
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 $(MAKE) $(SANITIZED) test

FUZZ_SECONDS ?= 60
fuzz: ## fuzz each of the project's own readers; FUZZ_SECONDS=60
	$(MAKE) $(SANITIZED) run-fuzzers

FUZZERS := $(notdir $(wildcard verify/fuzz/seeds/*))
READER_OBJECTS := $(call objects_of,$(wildcard src/base/*.c src/image/*.c src/scene/*.c \
    src/runners/shader_*.c src/runners/token.c) src/runners/samples.c \
    src/cli/parse.c src/cli/values.c src/engines/setup.c)

$(FUZZERS:%=$(BUILD)/fuzz/%/fuzzer): $(BUILD)/fuzz/%/fuzzer: $(BUILD)/obj/verify/fuzz/%.c.o \
    $(call objects_of,verify/fuzz/support.c src/cli/parse.c src/cli/values.c) $(BUILD)/libcore.a
	@mkdir -p $(@D)/corpus
	$(call link,-fsanitize=fuzzer)

# The corpus grows from run to run, and an input that fails is left beside it. An image may be legal
# and still need gigabytes, so here large allocations fail, as they would on a small machine.
run-fuzzers: $(FUZZERS:%=run-fuzzer-%)
run-fuzzer-%: $(BUILD)/fuzz/%/fuzzer
	@cp verify/fuzz/seeds/pfm/grey.pfm $(<D)
	@cd $(<D) && ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64 \
	    ./fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=30 \
	    corpus "$(CURDIR)/verify/fuzz/seeds/$*" </dev/null >log 2>&1 || { tail -n 60 log; exit 1; }
	@echo "$*: $$(tail -n 1 $(<D)/log)"

# libFuzzer steers by the readers alone. glibc's obstack macros align a pointer by adding it to NULL.
ifdef IS_SANITIZED
$(call objects_of,verify/include/scene_costs_test.c): CPPFLAGS += -DIS_SANITIZED
$(READER_OBJECTS): override CFLAGS += -fsanitize=fuzzer-no-link
$(call objects_of,src/shadergen/tree.c): override CFLAGS += -fno-sanitize=pointer-overflow
endif
