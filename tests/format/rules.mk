PACKAGES += python3 # for v1/reader.py
