# make demo       play a sample, or with no display export it; DEMO=robot picks another
# make gallery    make a site of the samples in build/gallery (after make deps-web)
# make pictures   render the pictures in docs/images
# make textures   repaint the Earth and the Moon

DEMO ?= pond
SCENE_ASSETS := $(wildcard scenes/shapes/*.obj scenes/textures/*.jpg)

define compile_scene
@mkdir -p $(@D)
$(BUILD)/scenec $< -o $@
endef

$(BUILD)/scenes/%.bin: scenes/%.scd $(SCENE_ASSETS) $(BUILD)/scenec
	$(compile_scene)

$(BUILD)/scenes/%.bin: scenes/%.txt $(BUILD)/scenec
	$(compile_scene)

$(BUILD)/scenes/crowd.bin: scenes/robot.scd

$(BUILD)/scenes/farm.bin: docs/first-scene.md tests/e2e/scenes/tutorial.awk $(BUILD)/scenec
	@mkdir -p $(@D)/tutorial
	cd $(@D)/tutorial && awk -f $(abspath tests/e2e/scenes/tutorial.awk) $(abspath $<)
	$(BUILD)/scenec $(@D)/tutorial/farm.scd -o $@

$(BUILD)/scenes/shapes/%.bin: docs/shapes.md tests/e2e/scenes/shapes.awk $(BUILD)/scenec
	@mkdir -p $(@D)
	awk -v shape=$* -f tests/e2e/scenes/shapes.awk $< | $(BUILD)/scenec - -I scenes/textures -o $@

.PHONY: demo pictures textures
demo: $(firstword $(wildcard scenes/$(DEMO).txt) scenes/$(DEMO).scd) $(BUILD)/scenec $(BUILD)/sceneplay
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	@mkdir -p $(BUILD)/scenes
	$(BUILD)/sceneplay $< -o $(BUILD)/scenes/$(DEMO).gif
	@echo 'There is no display, so the animation is in $(BUILD)/scenes/$(DEMO).gif'
else
	@echo 'Edit $<, and save it to see the change. Press h for help and q to quit.'
	$(BUILD)/sceneplay $<
endif

PICTURES := $(addprefix docs/images/,pond.gif wave.gif window.png \
    $(addsuffix .png,robot crowd earth fractal checkerboard blobby-man farm) \
    $(addsuffix .png,clock pendulums epicycles ripple solar glass) \
    $(patsubst %,shapes/%.png,rect circle polygon line text image box cylinder torus patch))
PICTURE_OPTIONS := --no-boxes --samples 4 --size 320x320
docs/images/earth.png docs/images/checkerboard.png docs/images/crowd.png: PICTURE_OPTIONS += --size 500x320
docs/images/ripple.png docs/images/glass.png: PICTURE_OPTIONS += --size 512x320
docs/images/glass.png: PICTURE_OPTIONS += --trace
docs/images/solar.png: PICTURE_OPTIONS += --size 640x360 -t 52
docs/images/pendulums.png: PICTURE_OPTIONS += -t 56
docs/images/epicycles.png: PICTURE_OPTIONS += -t 200
docs/images/shapes/%.png: PICTURE_OPTIONS := -t 42
docs/images/robot.png: PICTURE_OPTIONS += -t 18
docs/images/farm.png: PICTURE_OPTIONS += --size 600x300
docs/images/pond.gif: PICTURE_OPTIONS += --frames 0:99:2
docs/images/wave.gif: PICTURE_OPTIONS += --frames 0:49:2 --size 200x200

pictures: $(PICTURES)

docs/images/%.png: $(BUILD)/scenes/%.bin $(BUILD)/sceneplay
	$(BUILD)/sceneplay $< $(PICTURE_OPTIONS) -o $@

docs/images/window.png: tests/e2e/scenes/screenshot.sh scenes/wave.scd $(BUILD)/scenec $(BUILD)/sceneplay
	PATH="$(abspath $(BUILD)):$$PATH" bash $< scenes/wave.scd $@

docs/images/%.gif: $(BUILD)/scenes/%.bin $(BUILD)/sceneplay
	$(BUILD)/sceneplay $< $(PICTURE_OPTIONS) -o $@

GALLERY := $(BUILD)/gallery
GALLERY_SOURCES ?= $(sort $(wildcard scenes/*.scd)) $(sort $(wildcard scenes/*.txt))
GALLERY_NAMES := $(basename $(notdir $(GALLERY_SOURCES)))
GALLERY_OPTIONS := --no-boxes --samples 4

.PHONY: gallery
gallery: $(GALLERY_NAMES:%=$(GALLERY)/play/%.html) $(GALLERY_NAMES:%=$(GALLERY)/pictures/%.png)
	cp player/web/gallery/site.css $(GALLERY)
	node player/web/gallery/site.mjs $(GALLERY) $(GALLERY_SOURCES)
	@echo 'Open $(GALLERY)/index.html'

$(GALLERY)/play/%.html: $(BUILD)/scenes/%.bin $(BUILD)/sceneplay $(WEB_PLAYER)
	@mkdir -p $(@D)
	$(BUILD)/sceneplay $< $(GALLERY_OPTIONS) -o $@

$(GALLERY)/pictures/%.png: $(BUILD)/scenes/%.bin $(BUILD)/sceneplay
	@mkdir -p $(@D)
	$(BUILD)/sceneplay $< $(GALLERY_OPTIONS) -t 56 -o $@

$(BUILD)/paint-textures: $(BUILD)/objects/scenes/textures/paint.o
	$(LINK) $^ -lstb -lm -o $@

textures: $(BUILD)/paint-textures
	cd scenes/textures && $(abspath $<)
