# The corpus generator and the benchmarks.
#
#   make bench [TOPICS="text corpus"] [DATA=papers.csv.gz | SIZE=1500000] [HYPGEN_TOOLS=folder]

HYPGEN_TOOLS ?= $(CURDIR)/build/tools

build/generate: $(wildcard bench/generator/*.[ch])
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -O2 -Isrc -o $@ $(filter %.c,$^) -lm

.PHONY: bench
bench: build/generate
	@HYPGEN_TOOLS="$(HYPGEN_TOOLS)" scripts/setup bench
	@scripts/cluster run "$(HYPGEN_TOOLS)/bin/python" -m bench \
		$(if $(PAPERS),--data "$(PAPERS)") $(if $(SIZE),--size $(SIZE)) $(TOPICS)
