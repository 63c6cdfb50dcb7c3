#!/usr/bin/env bats
# Files as people save them, finding included ones, and textures.

load compiler

# resave FILE FORM: prints the file as some editor would save it.
resave() {
    case $2 in
    bom) printf '\xEF\xBB\xBF' | cat - "$1" ;;
    crlf) sed 's/$/\r/' "$1" ;;
    cr) tr '\n' '\r' <"$1" ;;
    tabs) tr ' ' '\t' <"$1" ;;
    padded) sed 's/.*/  &  /' "$1" ;;
    no-break-spaces) sed 's/ /\xC2\xA0/g' "$1" ;;
    latin-1-comments) LC_ALL=C sed 's/$/ # caf\xE9 \x00 ("{/' "$1" ;;
    no-last-newline) head -c -1 "$1" ;;
    esac
}

@test "every way to save a file gives the same bytes" {
    one_instance '(T 1.5 {t + 1})' >a.clean
    { printf 'cube c 1 0 0\ngroup g\nscale 1 2 3\nc c\n' && window g; } >b.clean
    cp square.obj square.clean
    for scene in a b; do
        compile <"$scene.clean"
        mv scene.bin clean.bin
        for form in bom crlf cr tabs padded no-break-spaces latin-1-comments no-last-newline; do
            resave square.clean "$form" >square.obj
            resave "$scene.clean" "$form" | compile -Werror
            cmp scene.bin clean.bin
        done
    done
}

@test "UTF-16, with or without its mark, gets one error" {
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        one_instance '' | iconv -t "$encoding" | expect '1:encoding status 1'
        iconv -t "$encoding" square.obj | expect_obj '1:encoding status 1'
    done
}

@test "a word in another encoding is named as such" {
    printf '(Sphere caf\xE9)\n(Render caf\xE9)' | expect '1:encoding status 1'
    one_instance $'(R 9\xB0) (T {\xB5} 0)' | expect '2:encoding 2:encoding status 1'
}

@test "a file that is no scene is told what it is" {
    expect '1:empty-file status 1' </dev/null
    expect '1:unknown-format status 1' <square.obj
    said 'looks like OBJ'
    expect '1:unknown-format status 1' <<<'Include a "b.obj")'
    said "is a '(' missing"
    expect '1:unknown-format status 1' <<<$'\n// a scene\n(Sphere s)'
    said "a comment starts with '#'"
    one_instance '' | compile
    expect '1:unknown-format status 1' <scene.bin
    said 'a compiled scene'
}

@test "files are found beside the scene, then in each -I folder, then here" {
    mkdir -p {'my scenes',one,two,.}/'sub dir'
    echo '(Include s "sub dir\p.obj") (Render s)' >'my scenes/a.scd'
    local size=0
    for folder in . two one 'my scenes'; do
        printf 'v 0 0\nv 2 0\nv 0 %d\nf 1 2 3\n' $((size += 1)) >"$folder/sub dir/p.obj"
        scenec 'my scenes/a.scd' -I one/ -Itwo -o scene.bin
        assert_equal "$(area)" "$size"
    done
}

@test "a file name in the wrong case gets a suggestion" {
    expect '1:missing-file status 1' <<<'(Include s "Square.OBJ") (Include t "Square.OBJ") (Render s)'
    said "did you mean 'square.obj'?"
}

@test "a folder, a device or a pipe is refused unopened" {
    mkfifo pipe
    for path in . /dev/zero pipe; do
        expect '1:unreadable-file status 1' <<<"(Include s \"$path\") (Render s)"
    done
}

textured() {
    echo "(Material m (texture \"$1\")) (Sphere s (material m)) (Render s)"
}

@test "PNG, BMP and JPEG give the texels that ImageMagick does" {
    convert -size 8x8 gradient:red-blue -depth 8 source.png
    for kind in PNG24 PNG8 PNG48 BMP BMP3 JPEG; do
        convert source.png -quality 100 "$kind:image"
        textured image | compile -Werror
        assert_equal "$(section textures u4 | cut -d' ' -f1,2)" '8 8'
        assert_near "$(section texels u1)" "$(convert image -depth 8 rgba:- | od -An -v -tu1 | xargs)" \
            "$([[ $kind == JPEG ]] && echo 3 || echo 0)"
    done
}

@test "each image is stored once, with its mean" {
    convert xc:black xc:'rgb(200,100,50)' +append a.png
    convert xc:lime b.png
    compile -Werror <<'EOF'
(Material a (texture "a.png")) (Material b (texture "b.png")) (Material c (texture "a.png"))
(Sphere a (material a)) (Sphere b (material b)) (Sphere c (material c)) (Sphere d (material c))
(G top (I a a) (I b b) (I c c) (I d d)) (Render top)
EOF
    assert_equal "$(section texels u1)" '0 0 0 255 200 100 50 255 0 255 0 255'
    assert_equal "$(section textures u1 | cut -d' ' -f13-16)" '100 50 25 255'
}

@test "an image that is cut short or damaged is an error, with --lenient too" {
    for kind in PNG BMP JPEG; do
        convert -size 64x64 -seed 1 plasma: -depth 8 "$kind:whole"
        for size in 10 $(($(stat -c %s whole) * 3 / 4)); do
            head -c "$size" whole >image
            textured image | expect '1:bad-image status 1' --lenient
        done
    done
    convert -size 64x64 -seed 1 plasma: -depth 8 PNG:image
    printf 'XXXX' | dd of=image bs=1 seek=2000 conv=notrunc status=none
    textured image | expect '1:bad-image status 1'
}

@test "/dev/stdout is written to, even when it leads to a file" {
    one_instance '' | compile
    echo kept >log
    scenec scene.txt -o /dev/stdout >>log
    { echo kept && cat scene.bin; } | cmp - log
    sceneplay scene.bin --size 2x2 --frames 0:1 -o /dev/stdout >frames
    sceneplay scene.bin --size 2x2 --frames 0:1 -o - | cmp - frames
}

@test "a make rule goes neither over the output, however that is spelt, nor beside a device" {
    one_instance '' >scene.txt
    run -2 scenec scene.txt -o new.bin -MF ./new.bin
    [[ ! -e new.bin ]]
    mkfifo pipe
    run -2 scenec scene.txt -o pipe -MD
    [[ ! -e pipe.d ]]
}
