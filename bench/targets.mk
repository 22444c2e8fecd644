# The corpus generator and the benchmarks.
#
#   make bench [TOPICS="questions blocks"] [DATA=papers.csv.gz | SIZE=1500000] [HYPGEN_TOOLS=folder]
#
# docs/benchmarks.md has the other variables.

HYPGEN_TOOLS ?= $(CURDIR)/build/tools

build/generate: $(wildcard bench/generator/*.[ch])
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -O2 -Isrc -o $@ $(filter %.c,$^) -lm

.PHONY: bench
bench: build/generate
	@HYPGEN_TOOLS="$(HYPGEN_TOOLS)" scripts/setup bench
	@scripts/cluster run "$(HYPGEN_TOOLS)/bin/python" -m bench $(if $(TOPICS)$(ONLY),,--page docs/benchmarks.md) \
		$(if $(PAPERS),--data "$(PAPERS)") $(if $(SIZE),--size $(SIZE)) \
		$(if $(DICTIONARY),--dictionary "$(DICTIONARY)") $(if $(PROPERTIES),--properties "$(PROPERTIES)") \
		$(if $(ONLY),--only "$(ONLY)") $(if $(BUDGET),--budget $(BUDGET)) $(TOPICS)

# The source papers' experiments and their figures.
#
#   make experiments DATA=papers.csv.gz [PROPERTY=TEXT] [PROPERTIES=FILE] [RESULTS=folder]

PROPERTY ?= thermoelectric
RESULTS ?= build/experiments

.PHONY: experiments
experiments: PROPERTIES ?= bench/held-out-properties.txt
experiments:
	$(if $(PAPERS),,$(error name the papers: make experiments DATA=FILE))
	@scripts/setup figures
	@scripts/cluster run bench/experiments/run "$(PAPERS)" "$(PROPERTY)" "$(PROPERTIES)" "$(RESULTS)"
