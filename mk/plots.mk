# The manual's figures. Each is drawn in $(BUILD)/plots, where its data stays, and then copied
# without gnuplot's indentation and empty groups.
PLOTS := $(BUILD)/plots
COMPUTED_FIGURES := ulp textbook planar froxel
FIGURES := $(COMPUTED_FIGURES) engines depth srgb speed
FIGURE_OBJECTS := $(call objects_of,$(wildcard plots/manual/*.c))

.PHONY: plots
plots: $(FIGURES:%=$(PLOTS)/%.svg) ## redraw the manual's figures in docs/images
	for figure in $(FIGURES); do \
	    sed -z 's/\t//g; s/<g [^>]*>\n*<\/g>\n//g' $(PLOTS)/$$figure.svg > docs/images/$$figure.svg || exit; \
	done

$(FIGURE_OBJECTS): INCLUDES += -Iverify

$(PLOTS)/figures: $(FIGURE_OBJECTS) $(BUILD)/libcore.a
	$(link)

$(COMPUTED_FIGURES:%=$(PLOTS)/%.svg): $(PLOTS)/%.svg: $(PLOTS)/figures
	$< $* $@

$(PLOTS)/depth.svg: PLOT := depth --title 'Only reversed depth in a float buffer keeps far distances'
$(PLOTS)/srgb.svg: PLOT := srgb
$(PLOTS)/engines.svg: PLOT := godot unreal flax unity unity-urp unity-hdrp filament threejs babylon \
    bevy opengl textbook planar-depth vertex-distance endpoint-ramp fogmath \
    --x pitch=-60:60 --y height=0:100 --density 0.02 --falloff 0.05 --length 70 \
    --title 'The visible errors come from shortcuts on height and distance'

$(PLOTS)/depth.svg $(PLOTS)/srgb.svg $(PLOTS)/engines.svg: $(BUILD)/fogmath
	@mkdir -p $(@D)
	$< plot $(PLOT) -o $@

$(PLOTS)/speed.svg: $(PLOTS)/%.svg: plots/manual/%.gp plots/theme.gp bench/results.csv
	@mkdir -p $(@D)
	gnuplot --default-settings -e "results = 'bench/results.csv'" $< > $@
