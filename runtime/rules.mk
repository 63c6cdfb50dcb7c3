PACKAGES += zlib1g-dev

# What both programs and the tests link. As an archive, each takes only the parts that it uses.
CORE := $(BUILD)/objects/core.a
CORE_LIBS := -lz -lm
$(CORE): $(call objects_in,common format runtime)
