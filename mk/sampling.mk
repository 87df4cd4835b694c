# The benchmark of distance sampling, built at plain -O2 as a path tracer would be.
$(BUILD)/bench/sampling: $(BUILD)/bench/sampling.o
	$(CC) $^ -lm -o $@

.PHONY: bench-sampling
bench-sampling: $(BUILD)/bench/sampling ## time drawing a distance through two layers, beside one
	$<
