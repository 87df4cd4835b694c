# Installing and packaging. The layout under PREFIX is the same as CMakeLists.txt's.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
VERSION := $(shell sed -n 's/.*FOG_VERSION_STRING "\(.*\)"/\1/p' include/fogmath/types.h)

# Recipes read these from the environment, so a path may hold spaces and quotes.
export PREFIX LIBDIR DESTDIR
TO := "$$DESTDIR$$PREFIX"
TO_LIB := "$$DESTDIR$$LIBDIR"

# $(1) is the package's name. pkg-config wants spaces and quotes escaped.
install_pkg_config = install -d $(TO_LIB)/pkgconfig && \
    { printf 'prefix=%s\nlibdir=%s\n' "$$PREFIX" "$$LIBDIR" | sed "s/[ '\"]/\\\\&/g"; \
      sed -e '/^prefix=/d' -e 's/@PROJECT_VERSION@/$(VERSION)/' packaging/$(1).pc.in; \
    } >$(TO_LIB)/pkgconfig/$(1).pc && chmod 644 $(TO_LIB)/pkgconfig/$(1).pc

# So that `sudo make install` finds nothing left to build.
all: $(BUILD)/fogmath.1 $(EXACT_LIBRARY)

.PHONY: install install-headers install-exact uninstall single-header dist test-install
install: install-headers install-exact $(BUILD)/fogmath $(BUILD)/fogmath.1 ## install everything; PREFIX=/usr/local DESTDIR=
	install -d $(TO)/bin $(TO)/share/man/man1
	install -m 755 $(BUILD)/fogmath $(TO)/bin
	install -m 644 $(BUILD)/fogmath.1 $(TO)/share/man/man1

install-headers: ## install the headers and shaders, which needs no compiler
	@for folder in $(sort $(dir $(HEADERS))); do install -d $(TO)/$$folder || exit; done
	@for file in $(HEADERS); do install -m 644 $$file $(TO)/$$file || exit; done
	install -d $(TO)/share/cmake/fogmath $(TO)/share/doc/fogmath
	install -m 644 packaging/*.cmake $(TO)/share/cmake/fogmath
	install -m 644 LICENSE $(TO)/share/doc/fogmath
	@$(call install_pkg_config,fogmath)

install-exact: install-headers $(EXACT_LIBRARY) ## install those and the exact library, which needs only MPFR
	install -m 644 src/exact/fog_exact.h $(TO)/include/fogmath/exact.h
	install -m 644 $(EXACT_LIBRARY) $(TO_LIB)
	@$(call install_pkg_config,fogmath-exact)

uninstall: ## remove what was installed under the same PREFIX and DESTDIR
	@for file in $(HEADERS); do rm -f $(TO)/$$file || exit; done
	rm -f $(TO)/include/fogmath/exact.h $(TO)/bin/fogmath $(TO)/share/man/man1/fogmath.1 \
	    $(TO)/share/doc/fogmath/LICENSE $(TO)/share/cmake/fogmath/fogmath-config*.cmake \
	    $(TO_LIB)/libfogmath-exact.a $(TO_LIB)/pkgconfig/fogmath.pc $(TO_LIB)/pkgconfig/fogmath-exact.pc
	@for folder in include share/cmake share/doc; do \
	    test ! -d $(TO)/$$folder/fogmath || find $(TO)/$$folder/fogmath -type d -empty -delete || exit; \
	done

$(BUILD)/fogmath.1: tools/man.sh packaging/fogmath.1.in $(BUILD)/fogmath
	sh tools/man.sh packaging/fogmath.1.in $(BUILD)/fogmath >$@

single-header: $(BUILD)/single/fogmath.h ## write the whole library as build/single/fogmath.h

$(BUILD)/amalgamate: tools/amalgamate.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -D_GNU_SOURCE $(CFLAGS) $(LDFLAGS) $< -o $@

$(BUILD)/single/fogmath.h: $(BUILD)/amalgamate $(HEADERS) LICENSE
	@mkdir -p $(@D)
	{ printf '/* fogmath $(VERSION) in one file, written by `make single-header`.\n\n'; cat LICENSE; echo '*/'; \
	  $< include/fogmath/fogmath.h $(sort $(wildcard include/fogmath/*.h)); } >$@

DISTRIBUTED := .ci .clang-format .clang-tidy .gitignore CMakeLists.txt LICENSE Makefile README.md \
    bench docs include mk npm packaging plots src tools verify

dist: ## write the source archive, build/fogmath-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --exclude-backups \
	    --exclude=node_modules \
	    --transform 's,^,fogmath-$(VERSION)/,S' --file $(BUILD)/fogmath-$(VERSION).tar.gz $(DISTRIBUTED)

test-install: dist $(BUILD)/fogmath $(BUILD)/fogmath.1 $(EXACT_LIBRARY) ## install in every way, and use each from outside the checkout
	bash verify/install/run.sh $(abspath $(BUILD)) $(VERSION)
