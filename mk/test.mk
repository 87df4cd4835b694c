# The Criterion suite: every C file in the folders below links into one program. Tests run from the
# project's root, and find the command through FOGMATH and other built files through FOGMATH_BUILD.
SUITE_FOLDERS := support accuracy header exact io cli engines check volumes shaders manual
SUITE_OBJECTS := $(call objects_of,$(wildcard $(SUITE_FOLDERS:%=verify/%/*.c) verify/support/*.cpp))

$(SUITE_OBJECTS): INCLUDES += -Iverify

$(BUILD)/suite: $(SUITE_OBJECTS) $(BUILD)/libcore.a
	$(CXX) $(LDFLAGS) $^ -lcriterion $(PACKAGE_LIBS) -o $@

# `fogmath check --c` reads CFLAGS, and the flags of this build are not meant for code under test.
unexport CFLAGS

# Other files in mk/ add what their tests run as prerequisites of `test-programs`.
.PHONY: test test-programs
test-programs: $(BUILD)/suite $(BUILD)/fogmath

test: test-programs ## run the tests; FILTER='suite/*' picks some
	FOGMATH=$(abspath $(BUILD)/fogmath) FOGMATH_BUILD=$(abspath $(BUILD)) \
	    $(BUILD)/suite --jobs $(JOBS) $(if $(FILTER),--filter '$(FILTER)')
