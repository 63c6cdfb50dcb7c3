#!/usr/bin/env bats
# Writing a page, round a stand-in for the web player. tests/web plays the real one.

load ../common

setup() {
    enter_scratch
    mkdir bin
    cp "$BUILD/sceneplay" bin
    echo '(Scene (title "a<b & é")) (G g (I r (Rect (size 1 1)))) (Render g)' | compile
}

# put_player FOLDER
put_player() {
    mkdir -p "$1"
    echo '<title>{{title}}</title>{{scene}}</html>' >"$1/player.html"
}

# unpack PAGE: prints the options and the scene that it holds.
unpack() {
    sed -n 's/.*id="scene"[^>]*>\([^<]*\).*/\1/p' "$1" | base64 -d |
        python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read()))'
}

# pad SIZE: lengthens scene.bin, into padded.bin. Its checksum is at byte 12, and then its size.
pad() {
    python3 - "$1" <<'EOF'
import struct, sys, zlib
data = bytearray(open("scene.bin", "rb").read())
data += bytes(int(sys.argv[1]) - len(data))
struct.pack_into("<II", data, 12, 0, len(data))
struct.pack_into("<I", data, 12, zlib.crc32(data))
open("padded.bin", "wb").write(data)
EOF
}

@test "without the web player it says how to get it, and leaves the old page" {
    echo old >page.html
    run -2 bin/sceneplay scene.bin -o page.html
    assert_contains "$output" "'make deps-web web'"
    mkdir bin/web
    for text in '' '<title>{{title}}</title>{{scene}}'; do
        printf %s "$text" >bin/web/player.html
        run -2 bin/sceneplay scene.bin -o page.html
        assert_contains "$output" damaged
    done
    assert_equal "$(<page.html)" old
    assert_equal "$(find . -name '.?*')" ''
}

@test "the player is found beside the program, or where it is installed, even through a link" {
    put_player bin/web
    bin/sceneplay scene.bin -o built.html
    rm -r bin/web
    put_player share/scenec/web
    ln -s bin/sceneplay link
    ./link scene.bin -o installed.html
    cmp built.html installed.html
    assert_contains "$(<built.html)" '<title>a&#60;b &#38; &#233;</title>'
}

@test "the page holds the scene's very bytes, and no file's path" {
    put_player bin/web
    scenec "$ROOT/scenes/earth.scd" -o earth.bin
    bin/sceneplay "$PWD/earth.bin" --hide moon -o page.html
    unpack page.html >contents
    tail -c "$(stat -c %s earth.bin)" contents | cmp - earth.bin
    grep -qzxe --hide=moon contents
    run ! grep -F -e "$PWD" -e "$ROOT" contents page.html
}

@test "what a page cannot do is refused" {
    put_player bin/web
    for flag in --trace --transparent --hide=nobody; do
        run -2 bin/sceneplay scene.bin "$flag" -o page.html
    done
    [[ ! -e page.html ]]
}

@test "a scene at the limit fits in a page, and one past it does not" {
    put_player bin/web
    pad 200000000
    bin/sceneplay padded.bin -o page.html
    pad 200000001
    run -1 bin/sceneplay padded.bin -o other.html
    assert_contains "$output" 'at most 200000000 bytes'
    rm padded.bin
}
