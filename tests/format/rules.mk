PACKAGES += python3 # for the readers
