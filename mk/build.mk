# The command, and the rules that compile everything else.
CFLAGS ?= -O2
CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow $(WERROR)

# Expanded late, so that targets which compile nothing need no pkg-config.
PACKAGES := mpfr gsl libpng libjpeg libtiff-4 stb jansson OpenEXR epoxy
PACKAGE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
PACKAGE_LIBS = $(shell pkg-config --libs $(PACKAGES)) -lcsv -ldl -lm -fopenmp
INCLUDES = -Iinclude -Isrc -I$(BUILD)/generated -D_GNU_SOURCE $(PACKAGE_CFLAGS)

# Not with `find`: installing the headers needs only make, sed, install and chmod.
files_under = $(foreach path,$(wildcard $(1)/*),$(or $(call files_under,$(path)),$(path)))
HEADERS := $(sort $(call files_under,include))
C_HEADERS := $(filter %.h %.inc,$(HEADERS))

objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(1))
CLI_OBJECTS := $(call objects_of,$(wildcard src/cli/*.c))
CORE_OBJECTS := $(call objects_of,$(filter-out src/cli/% src/demo/%, \
    $(wildcard src/*/*.c src/*/*.cpp)))

# The recipe of a program, from its prerequisites. $(1) is any further libraries.
define link
@mkdir -p $(@D)
$(say) link $@
$(CXX) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(1) $(PACKAGE_LIBS) -o $@
endef

.PHONY: all
all: $(BUILD)/fogmath ## build the command

# The slowest object comes first, so that it starts first.
$(BUILD)/fogmath: $(call objects_of,src/scene/kernels.c) $(CLI_OBJECTS) $(BUILD)/libcore.a
	$(link)

$(BUILD)/libcore.a: $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# Contraction is off so that the engines' models round where their source does.
$(BUILD)/obj/%.c.o: %.c
	@mkdir -p $(@D)
	$(say) compile $<
	$(CC) -std=c11 -ffp-contract=off $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	$(say) compile $<
	$(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/src/base/parallel.c.o: INCLUDES += -fopenmp
$(BUILD)/obj/verify/%: INCLUDES += -Iverify

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
