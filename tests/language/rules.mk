PACKAGES += python3
