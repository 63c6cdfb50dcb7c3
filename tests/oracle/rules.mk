# Picks against OpenGL's own answers. Only select_test uses a compatibility context.
PACKAGES += libegl-dev libgl-dev libopengl-dev

ORACLE_TESTS := $(BUILD)/tests/oracle/select_test $(BUILD)/tests/oracle/pixels_test
UNIT_TESTS += $(ORACLE_TESTS)

$(BUILD)/tests/oracle/select_test: $(BUILD)/objects/tests/oracle/selection.o
$(BUILD)/tests/oracle/select_test: TEST_LIBS += -lEGL -lOpenGL
$(ORACLE_TESTS): $(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(TEST_ARCHIVES)
	$(link_test)
