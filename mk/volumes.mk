# The volumes' benchmark.
$(BUILD)/bench/volumes: $(call objects_of,bench/volumes.c)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $^ -lm -o $@

.PHONY: bench-volumes
bench-volumes: $(BUILD)/bench/volumes ## time 1080p frames with 16 and 160 volumes, and a froxel grid
	$<
