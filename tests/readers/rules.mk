PACKAGES += python3 assimp-utils
