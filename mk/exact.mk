# The exact reference as a library of its own. It needs MPFR, and none of the command's packages.
EXACT_LIBRARY := $(BUILD)/libfogmath-exact.a
EXACT_HEADER := $(BUILD)/include/fogmath/exact.h
EXACT_OBJECTS := $(call objects_of,$(wildcard src/exact/*.c))

$(EXACT_OBJECTS): INCLUDES = -Iinclude -fPIC

$(EXACT_LIBRARY): $(EXACT_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# The header under the name that it is installed by.
$(EXACT_HEADER): src/exact/fog_exact.h
	@mkdir -p $(@D)
	cp $< $@
