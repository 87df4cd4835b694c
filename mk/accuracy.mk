# The accuracy table's programs. A runner is the header as another compiler, processor or set of
# flags builds it; verify/accuracy/target.c lists the same ones.
ARM_CC ?= aarch64-linux-gnu-gcc
RUNNERS ?= arm fused gcc-fast clang-fast
export FOGMATH_RUNNERS :=
accuracy accuracy-report test-builds: export FOGMATH_RUNNERS := $(RUNNERS)
ACCURACY_RUNNERS := $(RUNNERS:%=$(BUILD)/runners/%)
ACCURACY_CALLS := $(wildcard verify/accuracy/calls*.c) verify/accuracy/tools/runner.c

# Rows and calls are found by their files' names. These groups lead the page, in this order.
FIRST_GROUPS := $(addsuffix _rows,law layer inverse depth camera color pass volume light froxel)
ACCURACY_GROUPS := $(basename $(notdir $(sort $(wildcard verify/accuracy/*_rows.c))))
ACCURACY_FILES := $(BUILD)/generated/accuracy_files.h

$(ACCURACY_FILES): $(wildcard verify/accuracy/*_rows.c verify/accuracy/calls_*.c)
	@mkdir -p $(@D)
	echo '#define ACCURACY_GROUPS $(patsubst %,GROUP(%),$(filter $(ACCURACY_GROUPS),$(FIRST_GROUPS)) $(filter-out $(FIRST_GROUPS),$(ACCURACY_GROUPS)))' >$@
	echo '#define ACCURACY_CALLS $(patsubst verify/accuracy/calls_%.c,LIST(calls_for_%),$(filter verify/accuracy/calls_%,$^))' >>$@

$(foreach name,table calls,$(BUILD)/obj/verify/accuracy/$(name).c.o \
    $(BUILD)/tidy/verify/accuracy/$(name).c.passed): $(ACCURACY_FILES)

$(BUILD)/runners/arm: RUNNER_CC = $(ARM_CC) -static -ffp-contract=off
$(BUILD)/runners/fused: RUNNER_CC = gcc -march=native -ffp-contract=fast
$(BUILD)/runners/gcc-fast: RUNNER_CC = gcc -ffast-math
$(BUILD)/runners/clang-fast: RUNNER_CC = clang -ffast-math
$(BUILD)/runners/simde: RUNNER_CC = gcc -mavx2 -mfma -ffp-contract=off -Wno-psabi \
    -include verify/accuracy/tools/emulated_avx512.h

$(ACCURACY_RUNNERS) $(BUILD)/runners/simde: $(ACCURACY_CALLS) $(wildcard verify/accuracy/*.h) $(C_HEADERS) | $(ACCURACY_FILES)
	@mkdir -p $(@D)
	$(say) compile $@
	$(RUNNER_CC) -std=gnu11 $(if $(filter %/simde,$@),-O1,-O2) $(WARNINGS) -Iinclude -Isrc -Iverify -I$(BUILD)/generated \
	    $(ACCURACY_CALLS) -lm -o $@

$(call objects_of,$(wildcard verify/accuracy/calls*.c)): INCLUDES += -include support/compiled.h

ACCURACY_OBJECTS := $(call objects_of,$(filter-out %_test.c,$(wildcard verify/accuracy/*.c)))
ACCURACY_OBJECTS += $(call objects_of,$(addprefix verify/shaders/,browser.c driver.c probe.c) \
    verify/support/compiled.c)
ACCURACY_TOOLS := $(addprefix $(BUILD)/accuracy/,report page exhaustive)

$(ACCURACY_TOOLS): $(BUILD)/accuracy/%: $(BUILD)/obj/verify/accuracy/tools/%.c.o \
                                        $(ACCURACY_OBJECTS) $(BUILD)/libcore.a
	$(link)

$(BUILD)/accuracy/exhaustive: $(call objects_of,verify/accuracy/tools/sweeps.c)

write_accuracy_page = $(BUILD)/accuracy/page >$(BUILD)/accuracy/tables.md && \
    cat verify/accuracy/introduction.md $(BUILD)/accuracy/tables.md >docs/accuracy.md

.PHONY: accuracy accuracy-page accuracy-report exhaustive
accuracy: $(BUILD)/accuracy/report $(BUILD)/accuracy/page $(ACCURACY_RUNNERS) ## search at length and publish; ROWS='srgb*' picks some
	FOGMATH_BUILD=$(BUILD) FOGMATH_BROWSER=chromium $< '$(or $(ROWS),*)' $(or $(EFFORT),10) --record
	$(write_accuracy_page)

accuracy-page: $(BUILD)/accuracy/page ## write docs/accuracy.md from the stored figures
	$(write_accuracy_page)

accuracy-report: $(BUILD)/accuracy/report $(ACCURACY_RUNNERS) ## print errors; ROWS='srgb*' EFFORT=5
	FOGMATH_BUILD=$(BUILD) $< '$(or $(ROWS),*)' $(or $(EFFORT),1)

exhaustive: $(BUILD)/accuracy/exhaustive ## sweep every input of the one-argument functions
	$< '$(or $(ROWS),*)' $(or $(STRIDE),1)

DEPS_CI += libsimde-dev

.PHONY: test-builds test-avx512
test-builds: FILTER = @(accuracy|backends|cases|properties|totality)/*
test-builds: test-programs $(ACCURACY_RUNNERS) ## hold the bounds on NEON, with contraction and under -ffast-math
	$(call run_suite,$(BUILD)/suite)

test-avx512: FILTER = backends/*
test-avx512: test-programs $(BUILD)/runners/simde ## test the AVX-512 back end on a processor that has only AVX2, through SIMDe
	FOGMATH_RUNNERS=simde $(call run_suite,$(BUILD)/suite)
