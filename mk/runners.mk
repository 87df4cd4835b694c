# What `check` and `plot` need to run the user's code.
DEPS_COMMAND += glslang-dev glslang-tools spirv-cross
DEPS_CI += blender

RUNNER_TEXTS := $(sort $(wildcard src/runners/builtins/* \
    $(addprefix include/fogmath/shaders/fogmath.,hlsl wgsl gdshaderinc)))
EMBEDDED += $(RUNNER_TEXTS)
$(BUILD)/generated/embedded.c: $(RUNNER_TEXTS)

PACKAGE_LIBS += -lglslang-default-resource-limits $(shell pkg-config --libs glslang)

# `fogmath check --c` reads CXXFLAGS, and the flags of this build are not meant for code under test.
unexport CXXFLAGS

# glslang has no type information, which a sanitizer would otherwise look for.
$(call objects_of,src/runners/preprocess.cpp): override CXXFLAGS += -fno-rtti
