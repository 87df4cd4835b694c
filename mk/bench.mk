# The benchmark. fogmath is built at plain -O2 with no processor flags, as its users build it. Each
# peer is built for one vector width, with the flags that suit it best.
BENCH_SOURCES := $(addprefix bench/,main.c race.c rays.c conversions.c frames.c look.c looks.c \
    scene_backends.c froxels.c)
BENCH_CC ?= $(CC)
BENCH_BUILD ?= $(BUILD)/bench
BENCH_TUNE ?= -mtune=native
BENCH_SLEEF ?= yes
BENCH_FLAGS = -std=gnu11 $(WARNINGS) -Iinclude -Isrc
BENCH_HEADERS := $(wildcard bench/*.h) $(C_HEADERS)
BENCH_MACHINE = $(firstword $(subst -, ,$(shell $(BENCH_CC) -dumpmachine 2>/dev/null)))

# The name that the results give this processor.
MACHINE ?= $(shell LC_ALL=C lscpu | awk -F ': +' '/^Model name/ { name = $$2 } /^CPU family/ { family = " family " $$2 } END { print name family }' | tr -d ,)

PEER_FAST := -O3 -ffast-math -funroll-loops -fopenmp-simd $(BENCH_TUNE)
PEER_FLAGS_portable := -O2 -DPEERS_SCALAR -fno-tree-vectorize -Wno-unknown-pragmas
PEER_FLAGS_avx2 := $(PEER_FAST) -march=x86-64-v3
PEER_FLAGS_avx512 := $(PEER_FAST) -march=x86-64-v4 -mprefer-vector-width=512
PEER_FLAGS_neon := $(PEER_FAST)
PEERS_x86_64 := avx2 avx512
PEERS_aarch64 := neon

$(BENCH_BUILD)/peers-%.o: bench/peers.c bench/peers.h bench/textbook.h $(wildcard bench/march.*) mk/bench.mk
	@mkdir -p $(@D)
	$(BENCH_CC) $(BENCH_FLAGS) $(PEER_FLAGS_$*) $(if $(BENCH_SLEEF),-DPEERS_SLEEF) \
	    -idirafter /usr/include -c $< -o $@

$(BENCH_BUILD)/%.o: bench/%.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	$(BENCH_CC) $(BENCH_FLAGS) -O2 -c $< -o $@

$(BENCH_BUILD)/bench: $(BENCH_SOURCES:bench/%.c=$(BENCH_BUILD)/%.o) \
    $(patsubst %,$(BENCH_BUILD)/peers-%.o,portable $(PEERS_$(BENCH_MACHINE)))
	$(BENCH_CC) $(BENCH_LDFLAGS) $^ $(if $(BENCH_SLEEF),-lsleef) -lm -pthread -o $@

.PHONY: bench bench-kernels bench-arm-check bench-arm-estimate bench-publish bench-apply

# One benchmark at a time, and only after all are built, so that none competes with another job.
bench: $(BENCH_BUILD)/bench $(BUILD)/bench/sampling $(BUILD)/fogmath ## run every benchmark
	$(MAKE) bench-kernels
	$(MAKE) bench-apply
	$(MAKE) bench-sampling

bench-kernels: $(BENCH_BUILD)/bench ## time each kernel beside its peers; ONLY=look picks some
	$< --csv $(BENCH_BUILD)/results.csv --machine '$(MACHINE)' $(if $(ONLY),--only '$(ONLY)')

# Debian has no SLEEF for cross builds, so that one peer is left out.
bench-arm-check: ## run the benchmark's checks on NEON under qemu
	$(MAKE) BENCH_CC=aarch64-linux-gnu-gcc BENCH_BUILD=$(BUILD)/bench-arm BENCH_TUNE= BENCH_SLEEF= \
	    BENCH_LDFLAGS=-static $(BUILD)/bench-arm/bench
	qemu-aarch64 $(BUILD)/bench-arm/bench --emulated

$(BUILD)/bench-arm/trace: bench/arm_trace.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	aarch64-linux-gnu-gcc $(BENCH_FLAGS) -O2 -static $< -lm -o $@

bench-arm-estimate: $(BUILD)/bench-arm/trace ## estimate NEON's cycles, and check its loops for spills
	bench/arm_estimate.sh $<

bench-publish: ## put the rows of the last `make bench` into docs/performance.md, and keep the others
	awk -f bench/merge.awk $(BENCH_BUILD)/results.csv bench/results.csv > $(BENCH_BUILD)/merged.csv
	mv $(BENCH_BUILD)/merged.csv bench/results.csv
	awk -f bench/table.awk bench/results.csv docs/performance.md > $(BENCH_BUILD)/performance.md
	mv $(BENCH_BUILD)/performance.md docs/performance.md
	$(MAKE) plots FIGURES=speed

bench-apply: $(BUILD)/fogmath ## time `fogmath apply` at two sizes, and measure its memory
	bench/apply.sh $< $(BENCH_BUILD)/apply
