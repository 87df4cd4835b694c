# The command, and the rules that compile everything else.
CFLAGS ?= -O2
CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow $(WERROR)

# Expanded late, so that targets which compile nothing need no pkg-config.
PACKAGES := mpfr gsl libpng jansson OpenEXR epoxy
PACKAGE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
PACKAGE_LIBS = $(shell pkg-config --libs $(PACKAGES)) -lcsv -ldl -lm -pthread
INCLUDES = -Iinclude -Isrc -I$(BUILD)/generated -D_GNU_SOURCE $(PACKAGE_CFLAGS)

HEADERS := $(sort $(wildcard include/fogmath/*.h include/fogmath/*/*))

objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(1))
CLI_OBJECTS := $(call objects_of,$(wildcard src/cli/*.c))
CORE_OBJECTS := $(call objects_of,$(filter-out src/cli/%,$(wildcard src/*/*.c src/*/*.cpp)))

.PHONY: all
all: $(BUILD)/fogmath ## build the command

$(BUILD)/fogmath: $(CLI_OBJECTS) $(BUILD)/libcore.a
	$(CXX) $(LDFLAGS) $^ $(PACKAGE_LIBS) -o $@

$(BUILD)/libcore.a: $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# Contraction is off so that the engines' models round where their source does.
$(BUILD)/obj/%.c.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 -ffp-contract=off $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
