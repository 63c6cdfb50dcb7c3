PACKAGES += flex bison libglu1-mesa-dev libpng-dev libstb-dev libexif-dev libjansson-dev
PACKAGES += libfreetype-dev
PACKAGES += git imagemagick ffmpeg # for the tests

FRONT_ENDS := $(addprefix compiler/,scd expression cs4451 obj)
GRAMMAR_HEADERS := $(FRONT_ENDS:%=$(GENERATED)/%/grammar.h)
GENERATED_HEADERS += $(GRAMMAR_HEADERS)

$(GENERATED)/compiler/%/grammar.c $(GENERATED)/compiler/%/grammar.h: compiler/%/grammar.y
	@mkdir -p $(@D)
	bison -Wall $(if $(WERROR),-Werror) --header=$(@D)/grammar.h -o $(@D)/grammar.c $<

$(GENERATED)/compiler/%/scanner.c: compiler/syntax/common.l compiler/%/scanner.l
	@mkdir -p $(@D)
	flex --noline --prefix=$*_scanner_ -o $@ $^

# GLU's tessellator alone, which needs no OpenGL. It is made to allocate from the compilation's
# heap, so that giving up half way through a face leaks nothing.
TESSELLATOR := $(BUILD)/objects/tessellator.o
$(TESSELLATOR):
	@mkdir -p $(@D)
	$(LD) -r -u gluNewTess "$$($(CC) -print-file-name=libGLU.a)" -o $@
	objcopy $(foreach name,malloc realloc free,--redefine-sym $(name)=tessellator_$(name)) $@

COMPILER := $(BUILD)/objects/compiler.a
COMPILER_LIBS := -l:libstb.a -lpng -lexif -ljansson
COMPILER_LIBS += -lfreetype
LANGUAGE += -isystem /usr/include/freetype2
COMPILER_MAIN := $(BUILD)/objects/compiler/main.o
COMPILER_OBJECTS := $(filter-out $(COMPILER_MAIN),$(call objects_in,compiler)) \
    $(foreach part,grammar scanner,$(FRONT_ENDS:%=$(BUILD)/objects/generated/%/$(part).o))

$(COMPILER): $(COMPILER_OBJECTS) $(TESSELLATOR)
$(COMPILER_OBJECTS): | $(GRAMMAR_HEADERS)

$(BUILD)/scenec: $(COMPILER_MAIN) $(COMPILER) $(CORE)
	$(LINK) $^ $(COMPILER_LIBS) $(CORE_LIBS) -o $@

.PHONY: scenec
scenec: $(BUILD)/scenec
all: scenec
