# make            build/scenec, build/sceneplay and libscene
# make deps       install the Debian packages that building and testing need
# make demo       play a sample scene
# make test       run the tests, plain and under the sanitizers; TEST_JOBS=1 runs one at a time
# make lint       clang-format, clang-tidy and shellcheck (after make deps-lint)
# make install    under PREFIX, within DESTDIR
#
# Each folder's rules.mk adds its own targets and packages.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

BUILD ?= build
GENERATED ?= $(BUILD)/generated
CFLAGS ?= -O2 -g

# No function that takes a vector is called from another file, so its ABI does not matter.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings -Wno-psabi $(if $(WERROR),-Werror)
# No fused multiply-add: folded and played expressions must give the same bits everywhere.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -I. -isystem $(GENERATED)
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) -MD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS)

sources_in = $(sort $(wildcard $(foreach folder,$1,$(folder)/*.c $(folder)/*/*.c)))
objects_in = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources_in,$1))

PACKAGES := libc6-dev
GENERATED_HEADERS :=

.PHONY: all
all:

include $(wildcard runtime/rules.mk compiler/rules.mk player/rules.mk scenes/rules.mk \
    tests/rules.mk)

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -c $< -o $@

$(BUILD)/objects/generated/%.o: $(GENERATED)/%.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/%.a:
	$(RM) $@
	$(AR) rcs $@ $^

-include $(if $(wildcard $(BUILD)/objects),$(shell find $(BUILD)/objects -name '*.d'))

# ---- Installing ----

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

FOLDERS := $(wildcard common format runtime compiler player scenes tests)
PROGRAMS := scenec sceneplay
SAMPLES = $(sort $(shell find scenes -type f ! -name '*.[ch]' ! -name '*.mk'))
EDITOR_FILES = $(shell find compiler/editors -name node_modules -prune -o -type f ! -name '*.bash' -print)
COMPLETIONS := bash-completion/completions
RELEASE := scenec-$(VERSION)

# The quoted place, under DESTDIR, of each name in $2 within the folder $1.
staged = $(foreach name,$2,'$(DESTDIR)$1/$(name)')

.PHONY: install uninstall dist
install: all
	install -D -t '$(DESTDIR)$(BINDIR)' $(addprefix $(BUILD)/,$(PROGRAMS))
	install -D -m 644 -t '$(DESTDIR)$(DATADIR)/man/man1' $(PROGRAMS:%=docs/man/%.1)
	install -D -m 644 -t '$(DESTDIR)$(INCLUDEDIR)' runtime/scene.h
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libscene.a $(BUILD)/$(SONAME)
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libscene.so'
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig'
	printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' 'version=$(VERSION)' \
	    | cat - runtime/scene.pc.in >'$(DESTDIR)$(LIBDIR)/pkgconfig/scene.pc'
	chmod 644 '$(DESTDIR)$(LIBDIR)/pkgconfig/scene.pc'
	for file in $(SAMPLES); do install -D -m 644 $$file '$(DESTDIR)$(DATADIR)'/scenec/$$file || exit; done
	for file in $(EDITOR_FILES); do \
	    install -D -m 644 $$file '$(DESTDIR)$(DATADIR)'/scenec/$${file#compiler/} || exit; done
	install -D -m 644 compiler/editors/completion.bash '$(DESTDIR)$(DATADIR)/$(COMPLETIONS)/scenec'
	ln -sf scenec '$(DESTDIR)$(DATADIR)/$(COMPLETIONS)/sceneplay'

uninstall:
	$(RM) $(call staged,$(BINDIR),$(PROGRAMS)) $(call staged,$(INCLUDEDIR),scene.h) \
	    $(call staged,$(LIBDIR),libscene.a libscene.so $(SONAME) pkgconfig/scene.pc) \
	    $(call staged,$(DATADIR),$(PROGRAMS:%=man/man1/%.1) $(addprefix scenec/,$(SAMPLES))) \
	    $(call staged,$(DATADIR),$(PROGRAMS:%=$(COMPLETIONS)/%) $(EDITOR_FILES:compiler/%=scenec/%))
	[ ! -d '$(DESTDIR)$(DATADIR)/scenec' ] || find '$(DESTDIR)$(DATADIR)/scenec' -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,' --sort=name \
	    --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --exclude=node_modules \
	    Makefile README.md .ci .clang-format .clang-tidy .gitignore docs $(FOLDERS)

# ---- Packages ----

AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
is_installed = $(filter installed,$(shell dpkg-query -Wf '$${db:Status-Status} ' $1 2>/dev/null))
missing = $(strip $(foreach package,$(sort $1),$(if $(call is_installed,$(package)),,$(package))))
apt_install = $(if $1,$(AS_ROOT) apt-get update -qq && $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends $1,@echo 'Every package is installed.')
install_packages = $(call apt_install,$(call missing,$1))

# In `make -j deps demo`, the packages must come first.
ifneq ($(filter deps%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

.PHONY: deps deps-lint
deps:
	$(call install_packages,$(PACKAGES))

deps-lint:
	$(call install_packages,clang-format clang-tidy shellcheck)

# ---- Checks on the source ----

find_files = $(sort $(shell find $(FOLDERS) -name node_modules -prune -o \( $1 \) -print))
C_SOURCES = $(call find_files,-name '*.c')
FORMATTED = $(call find_files,-name '*.[ch]' -o -name '*.cpp' -o -name '*.hpp')
SCRIPTS = .ci/run $(call find_files,-name '*.sh' -o -name '*.bash' -o -name '*.bats')

.PHONY: format lint lint-format lint-tidy lint-shell clean
format:
	clang-format -i $(FORMATTED)

lint: lint-format lint-tidy lint-shell

lint-format:
	clang-format --dry-run -Werror $(FORMATTED)

lint-tidy: $(addprefix tidy/,$(C_SOURCES))

tidy/%: | $(GENERATED_HEADERS)
	clang-tidy --quiet $* -- $(LANGUAGE) $(CPPFLAGS)

lint-shell:
	shellcheck -x $(SCRIPTS)

clean:
	$(RM) -r $(BUILD)
