# The Criterion suite. Every verify/FOLDER/NAME_test.c links into one program, with the other files
# of those folders as its helpers. Tests run from the project's root, and find the command through
# FOGMATH and other built files through FOGMATH_BUILD. The browser's tests are a suite of their own.
TEST_FILES := $(filter-out verify/browser/%,$(wildcard verify/*/*_test.c))
HELPER_FILES := $(filter-out %_test.c,$(wildcard verify/support/*.cpp \
    $(addsuffix *.c,verify/support/ $(sort $(dir $(TEST_FILES))))))

$(BUILD)/libverify.a: $(call objects_of,$(HELPER_FILES))
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/suite: $(call objects_of,src/scene/kernels.c $(TEST_FILES)) $(BUILD)/libverify.a $(BUILD)/libcore.a
	$(call link,-lcriterion)

# `fogmath check --c` reads CFLAGS, and the flags of this build are not meant for code under test.
unexport CFLAGS

run_suite = FOGMATH=$(abspath $(BUILD)/fogmath) FOGMATH_BUILD=$(abspath $(BUILD)) \
    $(1) --jobs $(JOBS) $(if $(FILTER),--filter '$(FILTER)')

# Other files in mk/ add what their tests run as prerequisites of `test-programs`.
.PHONY: test test-programs test-files
test-programs: $(BUILD)/suite $(BUILD)/fogmath $(BUILD)/include/fogmath/exact.h

test: test-programs ## run the tests; FILTER='suite/*' picks some
	$(call run_suite,$(BUILD)/suite)

.PHONY: $(BUILD)/part
$(BUILD)/part: $(call objects_of,$(wildcard $(FILES))) $(BUILD)/libverify.a $(BUILD)/libcore.a
	$(call link,-lcriterion)

test-files: $(BUILD)/part $(BUILD)/fogmath ## build and run some tests alone; FILES='verify/image/*_test.c'
	$(call run_suite,$<)
