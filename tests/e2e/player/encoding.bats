# The threads that encode an export.

load player

# same_for_any_threads COMMAND...: each run gets a number of threads, and works in a folder so named.
same_for_any_threads() {
    local threads
    for threads in 1 2 7 1024; do
        mkdir -p $threads
        (cd $threads && "$@" $threads)
        diff -r 1 $threads
    done
}

export_each_kind() {
    local options=(../scene.bin --size 61x47 --frames 0:39 --threads "$1")
    sceneplay "${options[@]}" -o film.gif
    sceneplay "${options[@]}" --transparent -o clear%02d.png
}

encode_each_kind() {
    local name
    for name in film.gif f%d.png f%d.bmp; do
        setarch -R encode "$1" $name # ThreadSanitizer's shadow memory needs the usual layout
    done
    setarch -R encode "$1" clear.gif clear
    setarch -R encode "$1" clear%d.png clear
}

@test "GIFs and PNGs have the same bytes for any number of threads" {
    compile_balls
    same_for_any_threads export_each_kind
    assert_equal "$(identify 7/* | wc -l)" 80
}

@test "a sequence that fails keeps every frame before, and has none after" {
    compile_slider
    mkdir f07.png
    refused 2 'cannot write f07.png: Is a directory' scene.bin --size 40x40 --threads 9 -o f%02d.png
    assert_equal "$(echo f*.png) $(find . -name '.scene-*')" "$(echo f{00..07}.png) "
}

@test "a PNG too large for one chunk decodes" {
    convert -seed 1 -size 1300x1300 xc: +noise Random -depth 8 noise.png
    compile <<<'(Image noise "noise.png" (size 40)) (Render noise)'
    shoot shot.png --size 1300x1300
    shoot shot.ppm --size 1300x1300
    [[ $(grep -ao IDAT shot.png | wc -l) -gt 1 ]]
    convert shot.png ppm:- | cmp - shot.ppm
}

@test "memory does not grow with the number of threads, past what they can use" {
    [[ -z ${SANITIZED:-} ]] || skip 'AddressSanitizer holds freed memory back'
    compile_slider
    shoot warm.png # a shader that is not in the driver's cache takes memory to compile
    for threads in 32 1024; do
        LIBGL_ALWAYS_SOFTWARE=1 command time -f %M -o "peak$threads" \
            sceneplay scene.bin --size 400x400 --frames 0:199 --threads $threads -o film.gif
    done
    assert_near "$(<peak1024)" "$(<peak32)" 30000 # KB; a picture for each frame would be 100,000 more
}

@test "ThreadSanitizer finds no race among the encoder's threads, but does find a real one" {
    [[ -z ${SANITIZED-} ]] || skip 'it has a build of its own'
    same_for_any_threads encode_each_kind
    assert_equal "$(identify 7/*.gif | wc -l)" 80
    TSAN_OPTIONS=halt_on_error=1 run -66 setarch -R encode 4 film.gif careless
    assert_contains "$output" 'data race'
}

@test "nor does it find one when an export stops or fails" {
    [[ -z ${SANITIZED-} ]] || skip 'it has a build of its own'
    run -2 setarch -R encode 7 film.gif stopped
    assert_equal "$output $(find . -name '*.gif' -o -name '.scene-*')" ' '
    ln -s /dev/full full.gif
    run -2 setarch -R encode 7 full.gif
    assert_equal "$output" 'sceneplay: error: cannot write full.gif: No space left on device'
}
