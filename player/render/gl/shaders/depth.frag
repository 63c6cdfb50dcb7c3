// Precedes every fragment shader. depth.h explains it.

#if !CLIP_CONTROL
in vec2 v_depth;
#endif

// Gives the fragment the depth that set_position asked for.
void keep_depth() {
#if !CLIP_CONTROL
    gl_FragDepth = v_depth.x / v_depth.y;
#endif
}
