# The C unit and property tests, which need no server.

UNIT_TESTS = $(patsubst test/unit/%.c,build/unit/%,$(wildcard test/unit/test_*.c))

build/libcore.a: $(CORE_SOURCES:.c=.o)
	@mkdir -p $(@D)
	@rm -f $@
	$(AR) crs $@ $^

build/unit/%: test/unit/%.c build/libcore.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CPPFLAGS) -o $@ $< build/libcore.a $(CORE_LIBS) -lcmocka

.PHONY: unitcheck
unitcheck: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

# The libFuzzer targets, which scripts/fuzz runs. The core is compiled again, with clang and the sanitizers.

FUZZ_FLAGS = -std=gnu11 -D_GNU_SOURCE -Isrc -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SHARED = $(patsubst %.c,build/fuzz/%.o,$(CORE_SOURCES) test/fuzz/fuzz.c test/fuzz/questions.c)

.PRECIOUS: build/fuzz/%.o
build/fuzz/%.o: %.c
	@mkdir -p $(@D)
	clang $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

build/fuzz/fuzz_%: build/fuzz/test/fuzz/fuzz_%.o $(FUZZ_SHARED)
	clang $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $^ $(CORE_LIBS)

-include $(wildcard build/fuzz/test/*/*.d build/fuzz/src/*/*/*.d)
