// Each texel is a struct speck: a colour, and the bits of a depth. Where there is none, that is the farthest.
uniform usampler2D specks;

void main() {
    uvec2 speck = texelFetch(specks, ivec2(gl_FragCoord.xy), 0).xy;
    emit(vec3(ivec3(speck.xxx >> uvec3(0, 8, 16)) & 255) / 255.0, 1.0);
    gl_FragDepth = uintBitsToFloat(speck.y);
}
