# The shader files are written by `fogmath shader` and committed, so that using them needs no build.
# Fresh copies go to $(BUILD)/shaders, where a test compares them with the committed ones.
FRESH_SHADERS := $(addprefix $(BUILD)/shaders/fogmath.,glsl hlsl wgsl gdshaderinc)
FRESH_SHADER_SCRIPT := $(BUILD)/shaders/fogmath-glsl.js

$(FRESH_SHADERS): $(BUILD)/shaders/fogmath.%: $(BUILD)/fogmath
	@mkdir -p $(@D)
	$< shader --language $(*:gdshaderinc=godot) -o $@

# A page opened from disk may load a script, but may not fetch a file.
$(FRESH_SHADER_SCRIPT): $(BUILD)/shaders/fogmath.glsl
	@{ echo '// The text of include/fogmath/shaders/fogmath.glsl, written by `make shaders`.'; \
	   printf 'const FOGMATH_GLSL = `'; sed 's/[`$$\\]/\\&/g' $<; echo '`;'; } >$@

.PHONY: shaders test-browser
shaders: $(FRESH_SHADERS) $(FRESH_SHADER_SCRIPT) ## rewrite the shader files after a formula changes
	cp $(FRESH_SHADERS) include/fogmath/shaders/
	cp $(FRESH_SHADER_SCRIPT) docs/playground/

test-programs: $(FRESH_SHADERS) $(FRESH_SHADER_SCRIPT)

BROWSER_OBJECTS := $(call objects_of,$(wildcard verify/browser/*.c))

$(BUILD)/browser-suite: $(BROWSER_OBJECTS) $(BUILD)/libverify.a $(BUILD)/libcore.a
	$(call link,-lcriterion)

CHROMIUM ?= chromium
test-browser: $(BUILD)/browser-suite ## run WGSL, the WebGL pass and the playground in Chromium
	FOGMATH=$(abspath $(BUILD)/fogmath) FOGMATH_BUILD=$(abspath $(BUILD)) \
	    FOGMATH_BROWSER='$(CHROMIUM)' $< --jobs 1 $(if $(FILTER),--filter '$(FILTER)')
