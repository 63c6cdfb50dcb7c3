PACKAGES += xvfb xdotool xclip x11-utils x11-xkb-utils # for the tests
