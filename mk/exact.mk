# What fog_exact.h declares, as a library. It needs MPFR, and none of the command's packages.
EXACT_LIBRARY := $(BUILD)/libfogmath-exact.a
EXACT_HEADER := $(BUILD)/include/fogmath/exact.h
EXACT_SOURCES := $(addprefix src/exact/,depth.c doubles.c inverse.c law.c layer.c planet.c \
    quadrature.c srgb.c)
EXACT_OBJECTS := $(call objects_of,$(EXACT_SOURCES))

$(EXACT_OBJECTS): INCLUDES = -Iinclude -fPIC

# One object, so that names which its files share do not reach a user's program.
OBJCOPY ?= objcopy
$(EXACT_LIBRARY): $(EXACT_OBJECTS)
	rm -f $@
	$(CC) -r -nostdlib $^ -o $(@:.a=.o)
	$(OBJCOPY) --wildcard --keep-global-symbol='fog_exact_*' $(@:.a=.o)
	$(AR) rcs $@ $(@:.a=.o)

# The header under the name that it is installed by.
$(EXACT_HEADER): src/exact/fog_exact.h
	@mkdir -p $(@D)
	cp $< $@
