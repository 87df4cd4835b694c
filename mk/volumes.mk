# The volumes' benchmark, and the pictures of their example scenes.
$(BUILD)/bench/volumes: $(call objects_of,bench/volumes.c)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $^ -lm -o $@

.PHONY: bench-volumes volume-pictures
bench-volumes: $(BUILD)/bench/volumes ## time 1080p frames with 16 and 160 volumes, and a froxel grid
	$<

volume-pictures: $(BUILD)/fogmath $(BUILD)/demo/clear.exr ## refresh the example scenes' pictures
	for scene in docs/examples/scenes/*.json; do \
	    $(BUILD)/fogmath apply $(BUILD)/demo/clear.exr --scene $$scene \
	        -o docs/images/$$(basename $$scene .json).png || exit; \
	done
