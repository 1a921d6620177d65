# Installs what `cargo build --release` has built here.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
BUILT ?= target/release

.PHONY: install

install:
	install -D -m 644 include/ninefold.h "$(DESTDIR)$(INCLUDEDIR)/ninefold.h"
	install -D -m 644 "$(BUILT)/libninefold.a" "$(DESTDIR)$(LIBDIR)/libninefold.a"
	install -D -m 755 "$(BUILT)/libninefold.so" "$(DESTDIR)$(LIBDIR)/libninefold.so.0"
	ln -sf libninefold.so.0 "$(DESTDIR)$(LIBDIR)/libninefold.so"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	sed -e 's|^Cflags: .*|Cflags: -I$(INCLUDEDIR)|' -e 's|^Libs: .* -l|Libs: -L$(LIBDIR) -l|' \
		"$(BUILT)/ninefold.pc" >"$(DESTDIR)$(LIBDIR)/pkgconfig/ninefold.pc"
