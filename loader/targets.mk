# hypgen-load, packed into one executable file.

LOADER_PYTHON ?= /usr/bin/python3
LOADER_SOURCES := $(wildcard loader/*.py loader/hypgen_load/*.py loader/hypgen_load/*.sql loader/hypgen_load/*/*.py)

# Debian keeps PostgreSQL's programs off the PATH, so the command gets a link in a folder that is on it.
LOADER_LINKDIR ?= $(if $(filter /usr/lib/postgresql/%,$(bindir)),/usr/local/bin)

build/hypgen-load: $(LOADER_SOURCES)
	@rm -rf build/loader && mkdir -p build
	cp --parents $^ build
	$(LOADER_PYTHON) -m zipapp build/loader -p '$(LOADER_PYTHON) -I' -o $@

all: build/hypgen-load
install: install-loader
uninstall: uninstall-loader

.PHONY: install-loader uninstall-loader
install-loader: build/hypgen-load
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	$(INSTALL_SCRIPT) $< '$(DESTDIR)$(bindir)/hypgen-load'
ifneq ($(LOADER_LINKDIR),)
	$(MKDIR_P) '$(DESTDIR)$(LOADER_LINKDIR)'
	ln -sfr '$(DESTDIR)$(bindir)/hypgen-load' '$(DESTDIR)$(LOADER_LINKDIR)/hypgen-load'
endif

# The link may by now belong to another version of PostgreSQL.
uninstall-loader:
ifneq ($(LOADER_LINKDIR),)
	if [ '$(DESTDIR)$(LOADER_LINKDIR)/hypgen-load' -ef '$(DESTDIR)$(bindir)/hypgen-load' ]; then \
		rm '$(DESTDIR)$(LOADER_LINKDIR)/hypgen-load'; fi
endif
	rm -f '$(DESTDIR)$(bindir)/hypgen-load'
