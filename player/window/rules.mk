PACKAGES += xvfb xdotool x11-utils # for the tests
