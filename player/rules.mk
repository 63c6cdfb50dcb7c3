PACKAGES += python3-glad libegl1 libgl1-mesa-dri libpng-dev libdeflate-dev
PACKAGES += imagemagick parallel time ffmpeg librsvg2-bin # for the tests

GLAD_HEADERS := $(addprefix $(GENERATED)/,glad/gl.h glad/egl.h)
GLAD_SOURCES := $(addprefix $(GENERATED)/,glad/gl.c glad/egl.c)
EGL_EXTENSIONS := EGL_MESA_platform_surfaceless,EGL_EXT_platform_base,EGL_EXT_platform_device
EGL_EXTENSIONS := $(EGL_EXTENSIONS),EGL_EXT_device_enumeration,EGL_EXT_device_base
GENERATED_HEADERS += $(GLAD_HEADERS)

# glad copies the name of each extension, and would then compare a copy that it had no memory for.
$(GLAD_HEADERS) $(GLAD_SOURCES) &: player/rules.mk
	glad --quiet --reproducible --api gl:core=3.3,egl=1.5 \
	    --extensions GL_ARB_clip_control,$(EGL_EXTENSIONS) \
	    --out-path $(GENERATED)/glad c --loader
	cp -R $(GENERATED)/glad/include/. $(GENERATED)
	cp $(GENERATED)/glad/src/*.c $(GENERATED)/glad
	sed -i 's/if(strcmp(e, ext) == 0)/if(e != NULL \&\& strcmp(e, ext) == 0)/' $(GENERATED)/glad/gl.c

# Each shader becomes a string that is named after its file: mesh.vert is mesh_vert.
SHADERS := $(sort $(wildcard player/render/gl/shaders/*))
GENERATED_HEADERS += $(GENERATED)/shaders.h
$(GENERATED)/shaders.h: $(SHADERS)
	@mkdir -p $(@D)
	awk 'FNR == 1 { name = FILENAME; sub(/.*\//, "", name); sub(/\./, "_", name); \
	        print (NR > 1 ? ";" : "") "static const char " name "[] =" } \
	    { print "\"" $$0 "\\n\"" } END { print ";" }' $^ >$@

PLAYER := $(BUILD)/objects/player.a
PLAYER_LIBS := -lpng -ldeflate -pthread
PLAYER_MAIN := $(BUILD)/objects/player/main.o
PLAYER_OBJECTS := $(filter-out $(PLAYER_MAIN),$(sort $(call objects_in,player player/* player/render/gl)))

# Left to itself, the compiler loads pairs of numbers that were stored singly, and so stalls.
$(call objects_in,player/render/trace): LANGUAGE += -fno-tree-vectorize

# These may add to PACKAGES, PLAYER_LIBS and GENERATED_HEADERS, and prerequisites to $(PLAYER).
-include $(wildcard player/*/rules.mk)

$(PLAYER): $(PLAYER_OBJECTS) $(BUILD)/objects/generated/glad/gl.o $(BUILD)/objects/generated/glad/egl.o
$(PLAYER_OBJECTS) $(PLAYER_MAIN): | $(GLAD_HEADERS) $(GENERATED)/shaders.h

$(BUILD)/sceneplay: $(PLAYER_MAIN) $(PLAYER) $(CORE)
	$(LINK) $^ $(PLAYER_LIBS) $(CORE_LIBS) -o $@

.PHONY: sceneplay
sceneplay: $(BUILD)/sceneplay
all: sceneplay
