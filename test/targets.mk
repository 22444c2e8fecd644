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
