// A surface's own colour and alpha. It precedes the fragment shaders of meshes and spheres.

uniform sampler2D image; // solid/textures.h says what it holds

// These are one uniform, since after an odd number of floats llvmpipe misaligns its pointers, which
// LeakSanitizer then takes for lost.
uniform vec2 cutoff_and_samples;
#define cutoff cutoff_and_samples.x
#define samples cutoff_and_samples.y // in a pixel

vec4 without_premultiplying(vec4 texel) {
#if TEXTURE_ALPHA
    return vec4(min(texel.rgb / max(texel.a, TINY), 1.0), texel.a);
#else
    return vec4(texel.rgb, 1.0);
#endif
}

#if CUTOUT
// The share of the pixel in which an alpha reaches the cutoff. It changes evenly across the pixel,
// but stays within 0..1.
float share_kept(float alpha) {
    float change = min(length(vec2(dFdx(alpha), dFdy(alpha))), 2.0 * min(alpha, 1.0 - alpha));
    return change > 0.0 ? clamp(0.5 + (alpha - cutoff) / change, 0.0, 1.0) : step(cutoff, alpha);
}

// Thresholds in 0..1, spread so that any patch of pixels has its share of each: the R2 sequence.
float dither() {
    return fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)) + 0.5);
}

// Its alpha is a whole number of samples. An edge is rounded to that, and a pattern too fine to
// see is dithered, so that it covers as much as it would close up.
vec4 cut_out(vec4 tint, vec2 uv, vec2 along_x, vec2 along_y) {
    float rounding = 0.5;
#if TEXTURE_ALPHA
    vec2 size = vec2(textureSize(image, 0));
    float level = 0.5 * log2(max(length(along_x * size) * length(along_y * size), TINY));
    bool minified = level > 0.5;
    vec4 texel = without_premultiplying(textureLod(image, uv, minified ? max(level, 1.0) : 0.0));
    float share = share_kept(tint.a * (minified ? 1.0 : texel.a)) * (minified ? texel.a : 1.0);
    float smoothness = clamp(1.0 - 8.0 * fwidth(texel.a), 0.0, 1.0);
    rounding = mix(rounding, dither(), minified ? smoothness : 0.0);
#elif TEXTURE
    vec4 texel = textureGrad(image, uv, along_x, along_y);
    float share = share_kept(tint.a);
#else
    vec4 texel = vec4(1.0);
    float share = share_kept(tint.a);
#endif
    return vec4(tint.rgb * texel.rgb, min(floor(share * samples + rounding) / samples, 1.0));
}
#endif

// `tint` is what the texture multiplies, and `along_x` and `along_y` are the derivatives of `uv`.
vec4 albedo(vec4 tint, vec2 uv, vec2 along_x, vec2 along_y) {
#if CUTOUT
    return cut_out(tint, uv, along_x, along_y);
#elif TEXTURE && SPHERE
    tint *= without_premultiplying(textureGrad(image, uv, along_x, along_y));
#elif TEXTURE
    tint *= without_premultiplying(texture(image, uv));
#endif
    return vec4(tint.rgb, CORE == 1 ? step(cutoff, tint.a) : tint.a);
}
