# The tracer under ThreadSanitizer, which cannot share a build with the other sanitizers. So it has
# one of its own, of just the files that it needs.

THREADED := $(BUILD)/threads
THREADED_SOURCES := tests/threads/race.c common/array.c \
    $(filter-out %/write.c,$(call sources_in,format runtime)) \
    $(filter-out %/renderer.c,$(call sources_in,player/render/trace player/render/prefilter)) \
    $(addprefix player/render/,approximation.c clip.c cube.c highlight.c outline.c surface.c texture.c)

ifeq ($(SANITIZE),)
TEST_TOOLS += $(BUILD)/tests/race
endif

$(THREADED)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O1 -g1 -fsanitize=thread -MD -MP -c $< -o $@

$(BUILD)/tests/race: $(THREADED_SOURCES:%.c=$(THREADED)/%.o)
	@mkdir -p $(@D)
	$(CC) -fsanitize=thread $^ $(CORE_LIBS) -o $@

-include $(wildcard $(THREADED_SOURCES:%.c=$(THREADED)/%.d))

# The rasteriser, likewise.
RASTERISING_SOURCES := tests/threads/rasterise.c common/text.c $(call sources_in,player/render/raster) \
    $(filter-out tests/% player/render/trace/%,$(THREADED_SOURCES))

ifeq ($(SANITIZE),)
TEST_TOOLS += $(BUILD)/tests/rasterise
endif

$(BUILD)/tests/rasterise: $(RASTERISING_SOURCES:%.c=$(THREADED)/%.o)
	@mkdir -p $(@D)
	$(CC) -fsanitize=thread $^ $(CORE_LIBS) -o $@

-include $(wildcard $(RASTERISING_SOURCES:%.c=$(THREADED)/%.d))

# The encoder, likewise.
ENCODING_SOURCES := tests/threads/encode.c player/export/timeline.c \
    $(addprefix common/,array.c output.c temporary.c text.c) \
    $(call sources_in,$(addprefix player/export/,gif image write))

ifeq ($(SANITIZE),)
TEST_TOOLS += $(BUILD)/tests/encode
endif

$(BUILD)/tests/encode: $(ENCODING_SOURCES:%.c=$(THREADED)/%.o)
	@mkdir -p $(@D)
	$(CC) -fsanitize=thread $^ -ldeflate -lm -o $@

-include $(wildcard $(ENCODING_SOURCES:%.c=$(THREADED)/%.d))
