PACKAGES += libglfw3-dev libx11-dev libstb-dev fonts-dejavu-core
PLAYER_LIBS += -lglfw -lX11 -lstb

# The face is built into the player, which then needs no font on the machine where it runs.
FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

$(GENERATED)/typeface.c:
	@mkdir -p $(@D)
	test -r $(FONT)
	{ echo 'const unsigned char ui_typeface[] ='; \
	    od -An -v -tx1 $(FONT) | sed 's/ /\\x/g; s/.*/"&"/'; echo ';'; } >$@

$(PLAYER): $(BUILD)/objects/generated/typeface.o
