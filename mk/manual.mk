# The manual's example programs, built as a reader would build them. verify/manual runs them.
EXAMPLES := $(patsubst docs/examples/%.c,$(BUILD)/examples/%,$(wildcard docs/examples/*.c))

$(BUILD)/examples/%: docs/examples/%.c $(HEADERS) $(EXACT_LIBRARY) $(EXACT_HEADER)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -Werror -Iinclude -I$(BUILD)/include $(CFLAGS) $(LDFLAGS) $< \
	    $(EXACT_LIBRARY) -lmpfr -lgmp -lm -pthread -o $@

test-programs: $(EXAMPLES)
