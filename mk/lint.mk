# Formatting and static analysis. clang-tidy reaches headers and .inc files through their includers,
# and reports Clang's own warnings as errors too.
CODE := $(sort $(shell find bench docs/examples include plots src tools verify -type f \
    \( -name '*.[ch]' -o -name '*.cpp' -o -name '*.inc' \) 2>/dev/null))
# The examples of code under test compile only inside `fogmath check`, which supplies fog_probe.
TIDIED := $(filter-out docs/examples/check/% verify/release/1.0.0/files/%,$(filter %.c %.cpp,$(CODE)))
TIDY_STAMPS := $(TIDIED:%=$(BUILD)/tidy/%.passed)
TIDY_FLAGS = $(WARNINGS) -Werror $(INCLUDES) -fopenmp -Iverify -I$(BUILD)/include

# A test has a path for each assertion that could fail, so the analyzer always spends its whole budget.
$(BUILD)/tidy/verify/%.passed: TIDY_FLAGS += -Xclang -analyzer-config -Xclang max-nodes=30000

$(BUILD)/tidy/%.passed: % .clang-tidy $(filter %.h %.inc,$(CODE)) $(EXACT_HEADER)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- -std=$(if $(filter %.cpp,$<),c++17,c11) $(TIDY_FLAGS) >$@ 2>&1 || \
	    { cat $@; exit 1; }

$(BUILD)/tidy/neon.passed: verify/consumer/backends.c .clang-tidy $(HEADERS)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- --target=aarch64-linux-gnu $(WARNINGS) -Werror -Iinclude >$@ 2>&1 || \
	    { cat $@; exit 1; }

.PHONY: format lint lint-format lint-layers lint-shell
format: ## format all C and C++
	@clang-format -i $(CODE)

lint: lint-format lint-layers lint-shell $(TIDY_STAMPS) $(BUILD)/tidy/neon.passed ## run clang-format, clang-tidy and shellcheck, and check the includes
	@echo "$(words $(CODE)) files are clean."

lint-format:
	@clang-format --dry-run --Werror $(CODE)

lint-layers:
	@awk -f tools/layers.awk $(filter include/% src/%,$(CODE))

lint-shell:
	@shellcheck .ci/run $(shell find bench plots tools verify -name '*.sh')
