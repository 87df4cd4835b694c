# Builds into the command the files that it needs when it runs; see src/base/embedded.h.
EMBEDDED := $(C_HEADERS) $(sort $(wildcard include/fogmath/shaders/*.glsl src/shadergen/source/* plots/*.gp))

$(BUILD)/generated/embedded.c: tools/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@sh tools/embed.sh $(EMBEDDED) > $@

$(BUILD)/libcore.a: $(call objects_of,$(BUILD)/generated/embedded.c)
