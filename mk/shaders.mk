# The shader files are written by `fogmath shader` and committed, so that using them needs no build.
# Fresh copies go to $(BUILD)/shaders, where a test compares them with the committed ones.
FRESH_SHADERS := $(addprefix $(BUILD)/shaders/fogmath.,glsl hlsl wgsl gdshaderinc)

$(FRESH_SHADERS): $(BUILD)/shaders/fogmath.%: $(BUILD)/fogmath
	@mkdir -p $(@D)
	$< shader --language $(*:gdshaderinc=godot) -o $@

.PHONY: shaders test-browser
shaders: $(FRESH_SHADERS) ## rewrite the shader files after a formula changes
	cp $(FRESH_SHADERS) include/fogmath/shaders/

test-programs: $(FRESH_SHADERS)

BROWSER_OBJECTS := $(call objects_of,$(wildcard verify/browser/*.c))

$(BUILD)/browser-suite: $(BROWSER_OBJECTS) $(BUILD)/libverify.a $(BUILD)/libcore.a
	$(call link,-lcriterion)

CHROMIUM ?= chromium
test-browser: $(BUILD)/browser-suite $(BUILD)/fogmath ## run WGSL and the WebGL pass in Chromium
	FOGMATH=$(abspath $(BUILD)/fogmath) FOGMATH_BUILD=$(abspath $(BUILD)) \
	    FOGMATH_BROWSER='$(CHROMIUM)' $< --jobs 1 $(if $(FILTER),--filter '$(FILTER)')

LANGUAGE_OBJECTS := $(call objects_of,$(wildcard verify/shaders/languages/*.c))

$(BUILD)/shader-suite: $(LANGUAGE_OBJECTS) $(BUILD)/libverify.a $(BUILD)/libcore.a
	$(call link,-lcriterion)

.PHONY: test-shaders shader-costs
test-shaders: $(BUILD)/shader-suite $(BUILD)/fogmath $(BUILD)/shaders/shaders.md ## run every look as HLSL and Godot code
	diff docs/shaders.md $(BUILD)/shaders/shaders.md || { echo 'run `make shader-costs`'; false; }
	$(call run_suite,$<)

$(BUILD)/shaders/shaders.md: docs/shaders.md verify/shaders/operations.sh $(BUILD)/fogmath
	@mkdir -p $(@D)
	cp $< $@
	for name in $$(grep -o '`fog_[a-z0-9_]*` [0-9]' $< | cut -d '`' -f 2); do \
	    count() { $(BUILD)/fogmath shader --language glsl --function $$name | \
	              sh verify/shaders/operations.sh $$name "$$@"; }; \
	    any=$$(count) && sed -i "s/\`$$name\` [0-9][0-9]*/\`$$name\` $$any/" $@ || exit; \
	    if grep -q "\`$$name\` $$any (" $@; then \
	        sed -i "s/\(\`$$name\` $$any\) ([0-9]*)/\1 ($$(count FOG_PROFILE_EXPONENTIAL))/" $@; \
	    fi; \
	done

shader-costs: $(BUILD)/shaders/shaders.md ## recount the operations in docs/shaders.md
	cp $< docs/shaders.md
