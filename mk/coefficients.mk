.PHONY: coefficients
coefficients: ## regenerate the header's tables with Sollya
	@mkdir -p $(BUILD)
	for name in scalar vector srgb8; do \
	    verify/sollya/to_c.sh $$name > $(BUILD)/table.inc && \
	    mv $(BUILD)/table.inc include/fogmath/impl/lanes/tables/$$name.inc || exit 1; \
	done
