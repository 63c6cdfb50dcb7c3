PACKAGES += libglfw3-dev libx11-dev libstb-dev
PLAYER_LIBS += -lglfw -lX11 -lstb
