# The planet's races in the benchmark, and their peers at each vector width.
$(BENCH_BUILD)/planet-peers-%.o: bench/planet_peers.c bench/planet_peers.h mk/bench.mk
	@mkdir -p $(@D)
	$(BENCH_CC) $(BENCH_FLAGS) $(PEER_FLAGS_$*) -c $< -o $@

$(BENCH_BUILD)/bench: $(addprefix $(BENCH_BUILD)/,planet.o sky.o) \
    $(patsubst %,$(BENCH_BUILD)/planet-peers-%.o,portable $(PEERS_$(BENCH_MACHINE)))
