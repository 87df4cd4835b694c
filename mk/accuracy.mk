# The accuracy table's programs. A runner is the header as another compiler, processor or set of
# flags builds it; verify/accuracy/target.c lists the same ones.
ARM_CC ?= aarch64-linux-gnu-gcc
ACCURACY_RUNNERS := $(addprefix $(BUILD)/runners/,arm fused gcc-fast clang-fast)
ACCURACY_CALLS := $(wildcard verify/accuracy/calls*.c) verify/accuracy/tools/runner.c

$(BUILD)/runners/arm: RUNNER_CC = $(ARM_CC) -static -ffp-contract=off
$(BUILD)/runners/fused: RUNNER_CC = gcc -march=native -ffp-contract=fast
$(BUILD)/runners/gcc-fast: RUNNER_CC = gcc -ffast-math
$(BUILD)/runners/clang-fast: RUNNER_CC = clang -ffast-math

$(ACCURACY_RUNNERS): $(ACCURACY_CALLS) $(wildcard verify/accuracy/*.h) $(C_HEADERS)
	@mkdir -p $(@D)
	$(say) compile $@
	$(RUNNER_CC) -std=gnu11 -O2 $(WARNINGS) -Iinclude -Isrc -Iverify $(ACCURACY_CALLS) -lm -o $@

test-programs: $(ACCURACY_RUNNERS)

ACCURACY_OBJECTS := $(call objects_of,$(filter-out %_test.c,$(wildcard verify/accuracy/*.c)))
ACCURACY_OBJECTS += $(call objects_of,$(addprefix verify/shaders/,browser.c driver.c probe.c))
ACCURACY_TOOLS := $(addprefix $(BUILD)/accuracy/,report page exhaustive)

$(ACCURACY_TOOLS): $(BUILD)/accuracy/%: $(BUILD)/obj/verify/accuracy/tools/%.c.o \
                                        $(ACCURACY_OBJECTS) $(BUILD)/libcore.a
	$(link)

$(BUILD)/accuracy/exhaustive: $(call objects_of,verify/accuracy/tools/sweeps.c)

.PHONY: accuracy accuracy-report exhaustive
accuracy: $(BUILD)/accuracy/page $(ACCURACY_RUNNERS) ## measure every bound and write docs/accuracy.md
	FOGMATH_BUILD=$(BUILD) FOGMATH_BROWSER=chromium $< $(or $(EFFORT),10) \
	    verify/accuracy/exhaustive.json > $(BUILD)/accuracy/tables.md
	cat verify/accuracy/introduction.md $(BUILD)/accuracy/tables.md > docs/accuracy.md

exhaustive: $(BUILD)/accuracy/exhaustive ## sweep every input of the one-argument functions
	$< '$(or $(ROWS),*)' $(or $(STRIDE),1) verify/accuracy/exhaustive.json

accuracy-report: $(BUILD)/accuracy/report $(ACCURACY_RUNNERS) ## print errors; ROWS='srgb*' EFFORT=5
	FOGMATH_BUILD=$(BUILD) $< '$(or $(ROWS),*)' $(or $(EFFORT),1)
