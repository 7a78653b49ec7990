# Installing and packaging; the Makefile includes this.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SYSYC_VERSION "\(.*\)"/\1/p' include/support/version.h)
PROGRAMS := sysyc sysy-grade
PLACE = $(DESTDIR)$(PREFIX)

TARBALL := $(BUILD)/sysyc-$(VERSION).tar.gz
DIST_FILES := .ci .clang-format .clang-tidy .shellcheckrc CHANGELOG.md Makefile README.md setup.sh \
              bench docs examples include packaging runtime scripts src test

DEB_ARCHITECTURE = $(shell dpkg --print-architecture)
DEB_MAINTAINER ?= The sysyc project
DEB = $(BUILD)/sysyc_$(VERSION)_$(DEB_ARCHITECTURE).deb
DEB_ROOT = $(abspath $(BUILD))/deb

.PHONY: install uninstall dist deb

$(BUILD)/%.1: packaging/%.1.in packaging/manual.awk $(BUILD)/%
	$(BUILD)/$* --help | awk -v version=$(VERSION) -f packaging/manual.awk - $< >$@

install: all $(PROGRAMS:%=$(BUILD)/%.1)
	install -D -t "$(PLACE)/bin" $(PROGRAMS:%=$(BUILD)/%)
	install -D -m 644 -t "$(PLACE)/share/man/man1" $(PROGRAMS:%=$(BUILD)/%.1)
	install -D -m 644 packaging/completion.bash "$(PLACE)/share/bash-completion/completions/sysyc"
	ln -sf sysyc "$(PLACE)/share/bash-completion/completions/sysy-grade"
	install -D -m 644 -t "$(PLACE)/share/doc/sysyc" README.md CHANGELOG.md
	install -D -m 644 -t "$(PLACE)/share/doc/sysyc/docs" docs/*.*
	install -D -m 644 -t "$(PLACE)/share/doc/sysyc/examples" examples/*.sy

uninstall:
	rm -f $(foreach name,$(PROGRAMS),"$(PLACE)/bin/$(name)" "$(PLACE)/share/man/man1/$(name).1" \
	  "$(PLACE)/share/bash-completion/completions/$(name)")
	rm -rf "$(PLACE)/share/doc/sysyc"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(TARBALL) --sort=name --owner=0 --group=0 --transform='s,^,sysyc-$(VERSION)/,S' \
	  $(DIST_FILES)
	@echo "wrote $(TARBALL)"

# dpkg-shlibdeps wants a debian/control, even an empty one. It finds the oldest libc that will do.
deb: all
	rm -rf "$(DEB_ROOT)"
	umask 022 && $(MAKE) install DESTDIR="$(DEB_ROOT)" PREFIX=/usr
	strip "$(DEB_ROOT)"/usr/bin/*
	gzip -9n "$(DEB_ROOT)"/usr/share/man/man1/*
	install -d "$(DEB_ROOT)/DEBIAN"
	install -D -m 644 /dev/null "$(DEB_ROOT)/debian/control"
	depends=$$(cd "$(DEB_ROOT)" && \
	  dpkg-shlibdeps -O "$$PWD"/usr/bin/$(if $(STATIC),sysy-grade,*)) && \
	rm -r "$(DEB_ROOT)/debian" && \
	sed -e 's/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$(DEB_ARCHITECTURE)/' \
	    -e 's/@MAINTAINER@/$(DEB_MAINTAINER)/' \
	    -e "s/@DEPENDS@/$${depends#*=}/; /^Depends: *$$/d" \
	    packaging/control >"$(DEB_ROOT)/DEBIAN/control"
	dpkg-deb --root-owner-group --build "$(DEB_ROOT)" "$(DEB)"
