EXTENSION = hypgen
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" hypgen.control)

WORD_LISTS := $(patsubst src/%.txt,build/%.c,$(wildcard src/core/*/*.txt))
CORE_SOURCES := $(sort $(wildcard src/core/*/*.c) $(WORD_LISTS))
CORE_LIBS = -lstemmer -lutf8proc -lpthread -ldl -lm

MODULE_big = hypgen
OBJS = $(patsubst %.c,%.o,$(CORE_SOURCES) $(sort $(wildcard src/pg/*.c src/pg/*/*.c)))
SHLIB_LINK = $(CORE_LIBS) -Wl,-Bsymbolic
DATA_built = build/hypgen--$(EXTVERSION).sql
REGRESS = $(sort $(basename $(notdir $(wildcard sql/*.sql))))
REGRESS_OPTS = --load-extension=hypgen --encoding=UTF8
EXTRA_CLEAN = build $(OBJS:.o=.d)

# DATA names the user's papers here, but files to install in PGXS.
PAPERS := $(DATA)
override DATA = $(wildcard sql/upgrades/*.sql)

# Contraction into fused multiply-adds would make scores differ between processors.
PG_CPPFLAGS = -Isrc -isystem $(includedir_server)
PG_CFLAGS = -std=gnu11 -pthread -MMD -MP -ffp-contract=off -fno-math-errno -fno-semantic-interposition \
            -ftree-vectorize -Wextra -Wno-unused-parameter -Wno-declaration-after-statement

# The JIT has nothing to gain from inlining these functions.
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

build/hypgen--$(EXTVERSION).sql: $(sort $(wildcard sql/extension/*.sql))
	@mkdir -p $(@D)
	cat $^ > $@

# A file of word lists becomes an array, which the header of the same name declares. See lexicon.h.
$(WORD_LISTS): build/%.c: src/%.txt
	@mkdir -p $(@D)
	{ printf '#include "%s.h"\nconst HgWordList hg_%s_lists[] = {{0, ""\n' $* $(*F); \
	  sed -E -e 's/ *#.*//; /^$$/d; s/^\[(.*)\]$$/}, {\1, ""/' -e t -e 's/.*/"& "/' $<; echo '}, {0, NULL}};'; } > $@

-include $(OBJS:.o=.d)
include $(wildcard */targets.mk)
