# `make` builds build/fogmath. Each file in mk/ adds the targets of one job; `make help` lists them.
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules

BUILD ?= build
CFLAGS ?= -O2
CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow $(WERROR)

# Expanded late, so that `make deps test` sees the packages that `deps` installs.
PACKAGES := mpfr gsl libpng jansson OpenEXR epoxy
PACKAGE_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
PACKAGE_LIBS = $(shell pkg-config --libs $(PACKAGES)) -lcsv -ldl -lm -pthread
INCLUDES = -Iinclude -Isrc -I$(BUILD)/generated -D_GNU_SOURCE $(PACKAGE_CFLAGS)

objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(1))
CLI_OBJECTS := $(call objects_of,$(wildcard src/cli/*.c))
CORE_OBJECTS := $(call objects_of,$(filter-out src/cli/%,$(wildcard src/*/*.c src/*/*.cpp)))

.PHONY: all clean help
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

clean: ## remove everything built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile mk/*.mk | sort | expand -t 20

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
