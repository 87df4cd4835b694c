# The side-by-side tables in docs/engines.md come from the rows in src/engines.
$(BUILD)/engine_table: $(call objects_of,tools/engine_table.c) $(BUILD)/libcore.a
	$(link)

test-programs: $(BUILD)/engine_table

.PHONY: engine-table
engine-table: $(BUILD)/engine_table ## rewrite the tables in docs/engines.md
	$< > $(BUILD)/engine_table.md
	sed -i -e '/^<!-- make engine-table -->/,/^<!-- end -->/{/^<!--/!d}' docs/engines.md
	sed -i -e '/^<!-- make engine-table -->/r $(BUILD)/engine_table.md' docs/engines.md
