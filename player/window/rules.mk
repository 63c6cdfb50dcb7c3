PACKAGES += libglfw3-dev
PLAYER_LIBS += -lglfw
