# Releases, made from the last commit.
#
#   make dist   build/hypgen-VERSION.zip, for PGXN
#   make deb    build/postgresql-MAJOR-hypgen_VERSION_ARCH.deb, for the PostgreSQL of PG_CONFIG

RELEASE = hypgen-$(EXTVERSION)
RELEASE_DIR ?= build

.PHONY: dist deb
dist:
	@mkdir -p '$(RELEASE_DIR)'
	git archive --prefix=$(RELEASE)/ -o '$(RELEASE_DIR)/$(RELEASE).zip' HEAD

deb:
	@scripts/setup deb
	packaging/build-deb $(EXTVERSION) $(MAJORVERSION) '$(RELEASE_DIR)'
