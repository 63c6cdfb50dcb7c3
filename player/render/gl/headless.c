#include "player/render/gl/headless.h"

#include "common/array.h"
#include "player/complain.h"
#include "player/render/gl/driver_memory.h"

#include <glad/egl.h>
#include <glad/gl.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MOST_DEVICES = 16
};

static bool make_context(struct headless *headless) {
    static const EGLint wanted_config[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint wanted_context[] = {EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    EGLDisplay display = headless->display;
    EGLConfig config = NULL;
    EGLint configs = 0;
    /* Until it has an initialised display, glad loads only what EGL 1.0 has. */
    if (!gladLoaderLoadEGL(display) || !GLAD_EGL_VERSION_1_4 || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted_config, &config, 1, &configs) || configs == 0) {
        return false;
    }
    headless->context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    return headless->context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context) &&
           gladLoadGL(eglGetProcAddress);
}

static bool try_platform(struct headless *headless, EGLenum platform, void *device) {
    *headless = (struct headless){eglGetPlatformDisplayEXT(platform, device, NULL), EGL_NO_CONTEXT,
                                  device != NULL};
    if (headless->display == EGL_NO_DISPLAY || !eglInitialize(headless->display, NULL, NULL)) {
        return false;
    }
    if (!make_context(headless)) {
        headless_close(headless);
        return false;
    }
    return true;
}

/* Reads the variable as Mesa does. */
static bool is_software_forced(void) {
    static const char *const yes[] = {"1", "y", "yes", "t", "true"};
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    for (size_t i = 0; value != NULL && i < COUNT_OF(yes); i++) {
        if (strcasecmp(value, yes[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Devices come first: NVIDIA's driver has no surfaceless platform, and where Mesa is installed
 * beside it, that would be Mesa's software renderer. But Mesa ignores LIBGL_ALWAYS_SOFTWARE for a
 * device that is asked for by name, and obeys it on the surfaceless platform. */
static bool try_platforms(struct headless *headless) {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    bool surfaceless = GLAD_EGL_MESA_platform_surfaceless;
    if (!is_software_forced() && GLAD_EGL_EXT_platform_device && eglQueryDevicesEXT != NULL &&
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (try_platform(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
                return true;
            }
        }
    }
    return surfaceless && try_platform(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

bool headless_open(struct headless *headless) {
    driver_memory_keep();
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) && GLAD_EGL_EXT_platform_base &&
        try_platforms(headless)) {
        return true;
    }
    COMPLAIN("no OpenGL 3.3 through EGL, which this export needs; on Debian, install libegl1 and "
             "libgl1-mesa-dri, or else use --trace");
    return false;
}

void headless_close(struct headless *headless) {
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (headless->context != EGL_NO_CONTEXT) {
        eglDestroyContext(headless->display, headless->context);
    }
    eglTerminate(headless->display);
}
