# The command line, its messages, and what --list, --pick and --info print.

load player

@test "--help names every option that the manual does, and --version prints a number" {
    run -0 sceneplay --help
    local count=0
    while read -r option; do
        assert_contains "$output" "$option"
        count=$((count + 1))
    done < <(grep '^| `-' "$ROOT/docs/sceneplay.md" | cut -d '|' -f 2 | grep -o -e '--[a-z-]*')
    [[ $count -ge 15 ]]
    [[ $(sceneplay --version) =~ ^sceneplay\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "options go before or after the file, with = or without" {
    compile_slider
    sceneplay --size=50x40 --fit=0:9 -t2 --no-boxes -o a.png scene.bin
    sceneplay scene.bin --no-boxes --fit 0:9 --size 50X40 -t 2 -o b.png
    mv scene.bin ./-odd.bin
    sceneplay --size 50x40 -t 2 --no-boxes -o c.png --fit=0:9 -- -odd.bin
    cmp a.png b.png
    cmp a.png c.png
}

@test "a value that cannot be read is status 2, and the message gives its form" {
    compile_slider
    for case in -t/{x,1x,nan,inf,1e99,} --frames/{5,5:4,0:9:0,0:1.5,a:b,0:1:2:3,0:1e30} \
        --fit/{2:1,0:9:2} --size/{600,0x10,10x-1,1.5x2,10x10x10} --background/{1,'0,0,2','0,0,-1',red} \
        --samples/{0,65,1.5} --orbit/{30,'1,2,3'} --max-nodes/{0,-1,many} \
        --pick/{1,'1,2,3','1.5,2','1,2,0,1','1,1e10'} --jiggle/{post,@3,post@} --hide/ \
        --set/{post,post=,=identity,'post=spin 3','post=rotateY','post=scale 1 2','post=identity 1','post=rotate 0 0 0 9'}; do
        refused 2 "${case%%/*} takes " scene.bin "${case%%/*}" "${case#*/}"
    done
}

@test "other wrong usage is status 2" {
    compile_slider
    refused 2 'no scene to play'
    refused 2 'give one scene' scene.bin other.bin
    refused 2 "unknown option '--colour'" scene.bin --colour
    refused 2 "unknown option '-x'" scene.bin -x
    refused 2 '--size needs a value' scene.bin --size
    refused 2 '-o needs a value' scene.bin -o
    refused 2 '--list takes no value' scene.bin --list=all
    refused 2 'only one of' scene.bin --list --info
    refused 2 'use -t' scene.bin --list --frames 0:3
    refused 2 'not both' scene.bin -o film.gif --frames 0:3 -t 2
}

@test "a file that is not a sound compiled scene gets advice" {
    compile_slider
    cp scene.txt source.bin
    refused 1 'compile it with scenec' source.bin --info
    refused 2 'absent.bin: cannot read it: No such file' absent.bin --info
    refused 2 'it is a folder' . --info
    head -c 200 scene.bin >short.bin
    refused 1 damaged short.bin -o shot.png
    cp scene.bin newer.bin
    printf '\7' | dd of=newer.bin bs=1 seek=8 conv=notrunc status=none
    refused 1 'version 7' newer.bin
}

@test "with no display it suggests -o, and only drawing with OpenGL needs that" {
    compile_slider
    unset DISPLAY WAYLAND_DISPLAY
    run -2 sceneplay scene.bin
    assert_contains "$output" ' -o '
    export __EGL_VENDOR_LIBRARY_FILENAMES=$PWD/absent.json
    refused 2 'no OpenGL 3.3' scene.bin -o shot.png --renderer opengl
    sceneplay scene.bin -o shot.png
    for command in --list --info --pick=300,300; do
        [[ -n $(sceneplay scene.bin $command) ]]
    done
}

@test "a failed write to stdout is status 2" {
    compile_slider
    for command in --list --info --pick=300,300 --help --version; do
        run -2 bash -c "sceneplay scene.bin $command >/dev/full"
        assert_contains "$output" 'cannot write to standard output: No space left'
    done
}

@test "--list gives each leaf at -t, as text and as JSON" {
    compile_slider
    assert_equal "$(sceneplay scene.bin --list -t 2.5)" \
        "top/slider  mesh square  lod 3  color 1 0 0  at -7.5 0 0
top/post  mesh square  lod 3  color 0 1 0  at 0 0 0"
    assert_equal "$(sceneplay scene.bin --list --json -t 2.5 | head -n 1)" \
        '{"path":"top/slider","kind":"mesh","element":"square","color":[1,0,0],"lod":3,"matrix":[4,0,0,-7.5,0,4,0,0,0,0,1,0,0,0,0,1],"opacity":1,"file":"scene.txt","line":3}'
}

@test "JSON numbers are short, and lose nothing" {
    compile <<<'(Include square "square.obj") (G top (I s square (color 0.1 {0.1 + 0.2} 1e-30))) (Render top)'
    assert_contains "$(sceneplay scene.bin --list --json)" '"color":[0.1,0.30000000000000004,1e-30]'
}

@test "--pick gives every hit, topmost first, and nothing for a miss" {
    compile_slider
    run -0 sceneplay scene.bin --pick 307,292 -t 10 --json
    assert_equal "$(jq -c '[.path, .element, .near, .far, .face, has("u"), has("v")]' <<<"$output" | xargs)" \
        '[top/post,square,0.5,0.5,0,true,true] [top/slider,square,0.5,0.5,0,true,true]'
    assert_near "$(jq -cs '.[0].point' <<<"$output")" '0.5 0.5 0' 1e-9
    assert_contains "$(sceneplay scene.bin --pick 307,292)" 'top/post  square  depth 0.5 to 0.5  at 0.5 0.5 0  face 0'
    assert_equal "$(sceneplay scene.bin --pick 100,290,20,20 --json)" \
        '{"path":"top/slider","element":"square","near":0.5,"far":0.5,"file":"scene.txt","line":3}'
    run -0 sceneplay scene.bin --pick 599,599
    assert_equal "$output" ''
}

@test "a pick outside the picture is status 2" {
    compile_slider
    for place in 600,0 0,-1 590,0,11,1; do
        refused 2 'from 0,0 to 599,599' scene.bin --pick $place
    done
}

@test "--info counts, and names the line that made a scene 3D" {
    compile_slider
    assert_equal "$(sceneplay scene.bin --info --json |
        jq -c '[.view, .solid_line, .bytes, .nodes, .instances, .shapes, .vertices, .triangles, .expressions]')" \
        "[\"flat\",null,$(wc -c <scene.bin),2,2,2,4,2,1]"
    compile <<<$'(Include square "square.obj")\n(G top\n(I s square (R 30 1 0 0)))\n(Render top)'
    assert_contains "$(sceneplay scene.bin --info)" '3d, because of line 3'
}

@test "a file's name stays text, in JSON and on a terminal" {
    compile_slider
    local name=$'a"\\\e[31m\n.bin'
    mv scene.bin "$name"
    assert_equal "$(sceneplay "$name" --info --json | jq -r .file)" "$name"
    assert_contains "$(sceneplay "$name" --info)" '<U+001B>[31m<U+000A>.bin'
    refused 2 '<U+001B>' "$name" --list --hide "$name"
}

@test "a value that stops being finite is one warning, with its line, and only for frames shown" {
    compile <<<$'(Include square "square.obj")\n(G top (I a square)\n(I b square (T {sqrt(3 - t)} {1/t})))\n(Render top)'
    run -0 shoot film.gif --size 40x40 --frames 1:9 --fit
    assert_equal "$output" 'scene.txt:3: warning: at t = 4, a value is not finite or an axis is zero, so its instance is left out'
}
