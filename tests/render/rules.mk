TEST_TOOLS += $(BUILD)/tests/count_paths

$(BUILD)/objects/tests/render/count_paths.o: | $(GENERATED_HEADERS)

ifneq ($(SANITIZE),)
$(BUILD)/tests/count_paths: $(BUILD)/objects/tests/sanitized/drivers.o
endif

$(BUILD)/tests/count_paths: $(BUILD)/objects/tests/render/count_paths.o $(PLAYER) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $^ $(PLAYER_LIBS) $(CORE_LIBS) -o $@
