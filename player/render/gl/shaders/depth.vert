// Precedes every vertex shader. depth.h explains it.

#if !CLIP_CONTROL
out vec2 v_depth;
#endif

// `clip` has z in 0..w.
void set_position(vec4 clip) {
#if CLIP_CONTROL
    gl_Position = clip;
#else
    gl_Position = vec4(clip.xy, 2.0 * clip.z - clip.w, clip.w);
    v_depth = clip.zw;
#endif
}
