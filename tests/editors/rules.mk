PACKAGES += python3 neovim
TEST_TOOLS += $(BUILD)/tests/print_keywords

$(BUILD)/tests/print_keywords: $(BUILD)/objects/tests/editors/print_keywords.o $(COMPILER) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $^ $(COMPILER_LIBS) $(CORE_LIBS) -o $@
