uniform sampler2D saved;

void main() {
    emit(texelFetch(saved, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}
