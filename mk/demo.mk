# The demo. Its clear.exr is also the frame that the manual's examples use.
DEMO_OBJECTS := $(call objects_of,$(wildcard src/demo/*.c))

$(BUILD)/demo/demo: $(call objects_of,src/scene/kernels.c) $(DEMO_OBJECTS) $(BUILD)/libcore.a
	$(link)

.PHONY: demo demo-picture
demo: $(BUILD)/demo/demo $(BUILD)/fogmath ## draw the README's picture, and print the errors in its top row
	@$< $(BUILD)/demo --picture
	@cd $(BUILD)/demo && gnuplot '$(CURDIR)/plots/demo.gp'
	@echo Wrote $(BUILD)/demo/demo.png and $(BUILD)/demo/clear.exr

demo-picture: demo ## refresh the README's picture
	cp $(BUILD)/demo/demo.png docs/images/demo.png

# The tests read the report. The objects change whenever the library's headers do.
$(BUILD)/demo/report.txt: $(DEMO_OBJECTS) | $(BUILD)/demo/demo
	$(BUILD)/demo/demo $(@D) > $@

$(BUILD)/demo/clear.exr: | $(BUILD)/demo/report.txt ;

test-programs: $(BUILD)/demo/clear.exr
