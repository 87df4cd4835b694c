# `make` builds build/fogmath. Each file in mk/ adds the targets of one job; `make help` lists them.
BUILD ?= build
JOBS ?= $(shell nproc 2>/dev/null || echo 1)

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(JOBS)
endif

# Each step prints one short line with $(say), or with V=1 its commands.
ifneq ($(V),1)
.SILENT:
say := printf '  %-8s %s\n'
else
say := @:
endif

ifneq ($(word 2,$(MAKECMDGOALS)),)

# Several goals run one after another, each on every core, so `make deps test` installs first.
.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
$(MAKECMDGOALS):
	@$(MAKE) $@

else

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

include mk/build.mk $(filter-out mk/build.mk,$(sort $(wildcard mk/*.mk)))

.PHONY: clean help
clean: ## remove everything built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile mk/*.mk | sort | expand -t 20

endif
