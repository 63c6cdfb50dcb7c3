// Precedes every fragment shader. style.h and blend/passes.h explain the modes.

out vec4 fragment;

#if TRANSLUCENT
uniform int mode;
uniform float transmission; // as in surface.h
#endif

// What is opaque has an alpha only to say how many of the pixel's samples it covers.
void emit(vec3 color, float alpha) {
#if TRANSLUCENT
    fragment = mode == DRAW_BLENDED ? vec4(color, 1.0 - transmission) * alpha
                                    : vec4(color, mode == DRAW_MASK ? 1.0 - alpha : 1.0);
#else
    fragment = vec4(color, alpha);
#endif
}
