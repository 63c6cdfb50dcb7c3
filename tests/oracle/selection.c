#include "tests/oracle/selection.h"

#include "tests/support/check.h"
#include "tests/support/fixture.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

enum {
    SPHERE_CELLS = 24
};

static EGLDisplay display;
static EGLContext context;

bool selection_open(void) {
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0) {
        return false;
    }
    context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    return eglMakeCurrent(display, surface, surface, context);
}

void selection_close(void) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
}

/* A surface over -1..1 in u and v, with one more number to shape it. */
typedef void surface_point(double u, double v, double shape);

static void hill_point(double u, double v, double weight) {
    glVertex3d(u, (1 + weight) * v, (1 - 2 * weight) * (1 - u * u - v * v));
}

static void sphere_point(double u, double v, double radius) {
    double ring = radius * cos(v * M_PI / 2);
    glVertex3d(ring * cos(u * M_PI), ring * sin(u * M_PI), radius * sin(v * M_PI / 2));
}

static void draw_surface(surface_point *point, int cells, double shape) {
    for (int row = 0; row < cells; row++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int column = 0; column <= cells; column++) {
            point(2.0 * column / cells - 1, 2.0 * row / cells - 1, shape);
            point(2.0 * column / cells - 1, 2.0 * (row + 1) / cells - 1, shape);
        }
        glEnd();
    }
}

static void draw_tetrahedron(void) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 6; i++) {
        glVertex3i(i % 4 == 1, i % 4 == 2, i % 4 == 3);
    }
    glEnd();
}

static void draw_shape(enum model_shape shape, double t, bool generous) {
    if (shape == MODEL_ELL) {
        glRectd(-1, -1, 1, 0);
        glRectd(-1, 0, 0, 1);
    } else if (shape == MODEL_STRETCH) {
        glRectd(-1 - t / 5, -1, 1 + t / 5, 1);
    } else if (shape == MODEL_TETRA) {
        draw_tetrahedron();
    } else if (shape == MODEL_HILL) {
        draw_surface(hill_point, FIXTURE_HILL_CELLS, t / 10);
    } else {
        draw_surface(sphere_point, SPHERE_CELLS, generous ? 1.012 : 1);
    }
}

static void transform(const struct model_instance *it, double t) {
    const double skew[16] = {1, 0, 0, 0, it->skew, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    double seconds = t / 30;
    glRotated(it->edit_degrees, 0, 0, 1);
    glTranslated(it->offset[0], it->offset[1], it->offset[2]);
    glRotated(it->degrees + it->spin * t, it->axis[0], it->axis[1], it->axis[2]);
    glMultMatrixd(skew);
    glScaled(it->scale[0], it->scale[1], it->scale[2]);
    glRotated(it->jiggles ? 45 * (1 - seconds / 3) * sin(2 * M_PI * seconds) : 0, 0, 0, 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): a model is four groups deep */
static void draw_node(const struct model *model, int node, GLuint key, bool generous) {
    if (node < MODEL_SHAPES) {
        glLoadName(key);
        draw_shape((enum model_shape)node, model->t, generous);
        return;
    }
    for (GLuint place = 0; place < MODEL_CHILDREN; place++) {
        const struct model_instance *it = &model->instances[node - MODEL_SHAPES][place];
        if (!it->hidden) {
            glPushMatrix();
            transform(it, model->t);
            draw_node(model, it->child, key * SELECTION_BASE + place + 1, generous);
            glPopMatrix();
        }
    }
}

/* The view volume is just the window's part of the camera's. */
static void aim(const struct model *model, int side, struct window window) {
    bool perspective = model->view == MODEL_PERSPECTIVE;
    double half = perspective ? 1.0 * MODEL_HALF * MODEL_NEAR / MODEL_EYE : MODEL_HALF;
    double pixel = 2 * half / side;
    double left = window.x * pixel - half;
    double top = half - window.y * pixel;
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    (perspective ? glFrustum : glOrtho)(left, left + window.width * pixel,
                                        top - window.height * pixel, top, MODEL_NEAR, MODEL_FAR);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslated(0, 0, -MODEL_EYE);
}

struct selection selection_pick(const struct model *model, int side, struct window window,
                                bool generous) {
    struct record {
        GLuint name_count, near, far, key;
    } records[SELECTION_KEYS];
    glSelectBuffer(4 * SELECTION_KEYS, (GLuint *)records);
    glRenderMode(GL_SELECT);
    glInitNames();
    glPushName(0);
    aim(model, side, window);
    draw_node(model, MODEL_SHAPES + MODEL_GROUPS - 1, 0, generous);
    GLint count = glRenderMode(GL_RENDER);
    CHECK(count >= 0 && glGetError() == GL_NO_ERROR, "the selection failed");
    struct selection selection = {0};
    for (GLint i = 0; i < count; i++) {
        selection.leaves[records[i].key] = (struct selected){
            true, (double)records[i].near / UINT32_MAX, (double)records[i].far / UINT32_MAX};
    }
    return selection;
}
