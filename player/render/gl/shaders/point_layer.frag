// Each texel is a struct layer_pixel: a colour, and the bits of a depth. Where there is no point, that is the farthest.
uniform usampler2D layer;

void main() {
    uvec2 pixel = texelFetch(layer, ivec2(gl_FragCoord.xy), 0).xy;
    emit(vec3(ivec3(pixel.xxx >> uvec3(0, 8, 16)) & 255) / 255.0, 1.0);
    gl_FragDepth = uintBitsToFloat(pixel.y);
}
