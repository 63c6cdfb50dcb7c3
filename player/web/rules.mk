# make web   build the player that `sceneplay -o page.html` puts in a page (after make deps-web)
#
# None of this folder is part of sceneplay, and `make` alone needs no emscripten.

PLAYER_OBJECTS := $(filter-out $(BUILD)/objects/player/web/%,$(PLAYER_OBJECTS))

WEB := $(BUILD)/web
WEB_PLAYER := $(WEB)/player.html
# Debian's emscripten looks for Debian's JavaScript, where a Node from elsewhere would not.
EMCC := NODE_PATH=/usr/share/nodejs emcc
WEB_CFLAGS := -O2
# Only where it pays: with it, clang 14 never finishes compiling the ray traversal.
$(BUILD)/objects/web/runtime/pose/deform.o: WEB_CFLAGS += -msimd128
# The host's headers come last, for zlib's and stb's alone.
WEB_COMPILE = $(EMCC) -Iplayer/web/port $(filter-out -m%,$(LANGUAGE)) -idirafter /usr/include \
    -include player/web/port/libc.h $(WEB_CFLAGS) -MD -MP
# clang reads these two more widely than gcc does, which holds the same sources to them.
WEB_WARNINGS := $(WARNINGS) -Wno-sign-conversion -Wno-missing-field-initializers
WEB_LINK = $(EMCC) $(WEB_CFLAGS) -sALLOW_MEMORY_GROWTH

web_objects = $(patsubst %.c,$(BUILD)/objects/web/%.o,$1)
WEB_RUNTIME := $(BUILD)/objects/web/inflate.o $(call web_objects,common/array.c player/web/port/zlib.c \
    $(filter-out %/write.c,$(call sources_in,format runtime)))
WEB_VIEWER := $(call web_objects,common/text.c \
    $(addprefix player/,document.c flags.c options.c shader.c web/viewer.c web/port/webgl.c) \
    $(wildcard player/render/*.c player/render/prefilter/*.c) \
    $(filter-out %/headless.c %/offscreen.c,$(call sources_in,player/render/gl)))

$(WEB_VIEWER): | $(GENERATED)/shaders.h
$(BUILD)/objects/web/%.o: %.c
	@mkdir -p $(@D)
	$(WEB_COMPILE) $(WEB_WARNINGS) -c $< -o $@

$(BUILD)/objects/web/inflate.o: /usr/include/stb/stb_image.h
	@mkdir -p $(@D)
	$(WEB_COMPILE) -DSTB_IMAGE_IMPLEMENTATION -DSTBI_ONLY_PNG -x c -c $< -o $@

$(WEB)/module.js $(WEB)/module.wasm &: $(WEB_RUNTIME) $(WEB_VIEWER) player/web/port/extensions.js
	@mkdir -p $(WEB)
	$(WEB_LINK) $(filter %.o,$^) --js-library $(filter %.js,$^) --no-entry -o $(WEB)/module.js \
	    -sENVIRONMENT=web -sMODULARIZE -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 \
	    -sINCOMING_MODULE_JS_API=wasmBinary,printErr -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString \
	    -sEXPORTED_FUNCTIONS=_malloc,_free$$(sed -n 's/.*\(viewer_[a-z_]*\)(.*/,_\1/p' player/web/viewer.h | tr -d '\n')

$(WEB)/module.wasm.gz: $(WEB)/module.wasm
	gzip -9 --no-name <$< >$@

$(WEB)/page.js: $(wildcard player/web/page/*.js) $(WEB)/module.js $(WEB)/module.wasm.gz
	NODE_PATH=$(WEB) esbuild player/web/page/main.js --bundle --minify --format=esm --target=es2020 \
	    --loader:.gz=base64 --log-level=warning --outfile=$@

$(WEB_PLAYER): player/web/page/page.html player/web/page/page.css $(WEB)/page.js
	sed -e '/<link rel="stylesheet"/ { s/.*/<style>/p; r $(word 2,$^)' -e 'a </style>' -e 'd; }' \
	    -e '/<script type="module"/ { s/.*/<script type="module">/p; r $(word 3,$^)' -e 'a </script>' -e 'd; }' \
	    $< >$@

.PHONY: web install-web uninstall-web
web: $(WEB_PLAYER)

# sceneplay looks for it there, from wherever it is itself.
INSTALLED_WEB = $(BINDIR)/../share/scenec/web
install: $(if $(wildcard $(WEB_PLAYER))$(filter web,$(MAKECMDGOALS)),install-web)
install-web: $(WEB_PLAYER)
	install -D -m 644 -t '$(DESTDIR)$(INSTALLED_WEB)' $<

uninstall: uninstall-web
uninstall-web:
	$(RM) -d '$(DESTDIR)$(INSTALLED_WEB)/player.html' '$(DESTDIR)$(INSTALLED_WEB)'
