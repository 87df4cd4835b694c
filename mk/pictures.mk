# The pictures of docs/volumes.md.
PICTURED_SCENES := glowing-box soft-ellipsoid carved-hole rotated-colors ground-mist low-sun \
    two-layers under-water street-lamps sunlit-cloud
fog_demo_frame = $(BUILD)/fogmath apply $(BUILD)/demo/clear.exr

.PHONY: volume-pictures
volume-pictures: $(BUILD)/fogmath $(BUILD)/demo/clear.exr ## refresh the example scenes' pictures
	for name in $(PICTURED_SCENES); do \
	    $(fog_demo_frame) --scene docs/examples/scenes/$$name.json -o docs/images/$$name.png || exit; \
	done
	$(fog_demo_frame) --scene docs/examples/scenes/low-sun.json --depth-scale 1e12 -o $(BUILD)/demo/sky.exr
	$(fog_demo_frame) --fovy 75 --density 0.12 --color-image $(BUILD)/demo/sky.exr -o docs/images/sky-color.png
