PACKAGES += zlib1g-dev fonts-dejavu-core

VERSION := $(shell sed -n 's/.*define SCENE_VERSION "\(.*\)"/\1/p' runtime/scene.h)
# The library only gains functions, so its name does not follow the release's.
SONAME := libscene.so.1

# What both programs and the tests link. As an archive, each takes only the parts that it uses.
CORE := $(BUILD)/objects/core.a
CORE_LIBS := -lz -lm
$(CORE): $(call objects_in,common format runtime) \
    $(addprefix $(BUILD)/objects/generated/,typeface.o typeface_deflated.o)

FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
AS_C_STRING := od -An -v -tx1 | sed 's/ /\\x/g; s/.*/"&"/'

$(GENERATED)/typeface.c: common/typeface.h
	@mkdir -p $(@D)
	test -r $(FONT)
	{ echo '#include "$<"'; echo 'const unsigned char typeface_bytes[] ='; <$(FONT) $(AS_C_STRING); \
	    echo '; const size_t typeface_size = sizeof typeface_bytes - 1;'; } >$@

# gzip's header is ten bytes.
$(GENERATED)/typeface_deflated.c: common/typeface.h
	@mkdir -p $(@D)
	test -r $(FONT)
	{ echo '#include "$<"'; echo 'const char typeface_deflated[] ='; \
	    gzip -9n <$(FONT) | tail -c +11 | $(AS_C_STRING); \
	    echo '; const int typeface_deflated_size = sizeof typeface_deflated - 1;'; \
	    echo "char typeface_room[$$(wc -c <$(FONT))];"; \
	    echo 'const int typeface_room_size = sizeof typeface_room;'; } >$@

# math/cpu.h chooses between two forms of the inner loops, here and in the player. On x86-64, the
# traversal for old processors is kept small.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
%_avx2.o: LANGUAGE += -mavx2 -mbmi -mfma -mtune=haswell
$(BUILD)/objects/runtime/%_avx2.o: LANGUAGE += -fno-tree-vectorize \
    $(if $(findstring clang,$(shell $(CC) --version)),,-fno-tree-loop-distribute-patterns)
$(BUILD)/objects/runtime/ray/traverse.o: override CFLAGS := $(CFLAGS:-O2=-Os)
endif

LIBRARY_OBJECTS := $(filter-out %/write.o,$(call objects_in,format runtime)) \
    $(BUILD)/objects/common/array.o
# Padding before the targets of jumps would add a page to the library.
$(LIBRARY_OBJECTS): LANGUAGE += -fPIC -fno-semantic-interposition -ffunction-sections -falign-jumps=1
# These run once for a file or a frame, and so are kept small.
SELDOM_RUN := format/read runtime/file runtime/pose/allocate runtime/pose/blame \
    $(addprefix runtime/camera/,authored fit navigation)
$(SELDOM_RUN:%=$(BUILD)/objects/%.o): override CFLAGS := $(CFLAGS:-O2=-Os)

# One object, in which only the names of scene.h stay global, so no other can clash with a user's.
$(BUILD)/objects/libscene.o: $(LIBRARY_OBJECTS)
	$(LD) -r $^ -o $@
	objcopy --wildcard --keep-global-symbol='scene_*' $@

$(BUILD)/libscene.a: $(BUILD)/objects/libscene.o

# It leaves out what only the player calls, such as navigating and finding elements by name.
$(BUILD)/$(SONAME): $(BUILD)/objects/libscene.o
	$(LINK) -shared -Wl,--gc-sections,-soname,$(SONAME) $^ $(CORE_LIBS) -o $@

.PHONY: libscene
libscene: $(BUILD)/libscene.a $(BUILD)/$(SONAME)
all: libscene
