#!/usr/bin/env bats
# sceneplay, given a source and no window.

load ../common

setup() {
    enter_scratch
    mkdir work tmp
    export TMPDIR=$PWD/tmp
    cd work || return
    write_square
    cat >row.scd <<'EOF'
(Include s "square.obj")
(Let count 2)
(G row (For k 1 count (I p s (T {3k} {t/9}))))
(Render row)
EOF
}

paths() {
    sceneplay --list --json "$@" | jq -r .path | xargs
}

@test "every command gives for a source what it gives for the compiled file, and leaves nothing" {
    scenec row.scd -o ../row.bin
    local command extension
    for command in '--list' '--list --json' '--pick 345,300' '--size 40x40 --frames 0:2 -o -'; do
        # shellcheck disable=SC2086 # it is several words
        assert_equal "$(sceneplay row.scd $command | cksum)" "$(sceneplay ../row.bin $command | cksum)"
    done
    assert_contains "$(sceneplay row.scd --pick 345,300)" 'row/p[1]'
    assert_equal "$(sceneplay row.scd --info --json)" "$(sceneplay ../row.bin --info --json | sed 's,\.\./row.bin,row.scd,')"
    for extension in png svg glb; do
        sceneplay row.scd -t 3 -o "../source.$extension"
        sceneplay ../row.bin -t 3 -o "../compiled.$extension"
        cmp "../source.$extension" "../compiled.$extension"
    done
    assert_equal "$(find . ../tmp -mindepth 1 | sort | xargs)" './row.scd ./square.obj'
}

@test "a source may be CS4451, and have any name" {
    assert_contains "$(paths "$ROOT/scenes/blobby-man.txt")" /
    local name
    # shellcheck disable=SC2016 # no shell must see these
    for name in row ROW.SCD - -o.scd 'a b;$(touch hit)"`touch hit`.scd' $'line\nbreak.txt'; do
        cp row.scd "./$name"
        assert_equal "$(paths -- "$name")" 'row/p[1] row/p[2]'
    done
    [[ ! -e hit ]]
}

@test "-D, -I and --lenient are passed on" {
    assert_equal "$(paths row.scd -D 'count=1 + 2')" 'row/p[1] row/p[2] row/p[3]'
    mkdir 'my shapes'
    mv square.obj 'my shapes'
    run -1 sceneplay row.scd --list
    assert_equal "$(paths -I nowhere -I 'my shapes' row.scd -Dcount=1)" 'row/p[1]'
    echo '(Rect r) (G g (I a r) (I b lost)) (Render g)' >loose.scd
    run -1 sceneplay loose.scd --list
    assert_equal "$(paths loose.scd --lenient 2>said)" g/a
    assert_contains "$(<said)" 'loose.scd:1:28: warning'
}

@test "errors are scenec's own, with its status, and the old output stays" {
    sed -i 's/(I p s/(I p z/' row.scd
    echo old >shot.png
    run -1 scenec row.scd -o /dev/null
    local expected=$output
    run -1 --separate-stderr sceneplay row.scd -o shot.png
    # shellcheck disable=SC2154 # run sets it
    assert_equal "$output|$stderr|$(<shot.png)" "|$expected|old"

    sed -i 's/(I p z/(I p s/' row.scd
    run -2 sceneplay row.scd --list -D nothing=1
    run -2 sceneplay row.scd --list -D count
    assert_contains "$output" '-D takes NAME=VALUE'
    run -2 sceneplay row.scd --list --hide nothing
    run -2 sceneplay absent.scd --list
    assert_contains "$output" 'absent.scd: cannot read it: No such file'
    : >empty.scd
    run -1 sceneplay empty.scd --list
    assert_contains "$output" '[empty-file]'
    iconv -t UTF-16 row.scd >wide.txt
    run -1 sceneplay wide.txt --list
    assert_contains "$output" 'save it as UTF-8'
}

@test "what is compiled, damaged or binary is not taken for a source" {
    scenec row.scd -o compiled.scd
    assert_equal "$(paths compiled.scd)" 'row/p[1] row/p[2]'
    head -c 5 compiled.scd >short
    run -1 sceneplay short --info
    assert_contains "$output" 'short: damaged (it ends within its header)'
    { printf X && tail -c +2 compiled.scd; } >defaced
    cp row.scd text.BIN
    convert -size 2x2 xc:red picture.jpg
    local name
    for name in defaced text.BIN picture.jpg; do
        run -1 sceneplay "$name"
        assert_contains "$output" "$name: not a compiled scene"
    done
    : >empty.bin
    run -1 sceneplay empty.bin
    assert_contains "$output" 'damaged (it is empty)'
    run -2 sceneplay compiled.scd --list -D count=3
    assert_contains "$output" "-D is for a scene's source"
}

@test "an export does not replace a file that the scene is made from" {
    convert -size 2x2 xc:red skin.png
    cp skin.png ../skin.png
    echo '(Image i "skin.png") (Render i)' >image.scd
    run -2 sceneplay image.scd -o ./skin.png
    assert_contains "$output" "the scene is made from $(realpath skin.png)"
    cmp skin.png ../skin.png
}

@test "nor does a sequence, if one of its frames has that file's name" {
    mkdir 5%
    convert -size 2x2 xc:red ../skin.png
    cp ../skin.png 5%/a1007.png
    ln -s 5%/a1007.png link.png
    echo '(Image i "link.png") (Render i)' >image.scd
    run -2 sceneplay image.scd -o 5%%/a1%03d.png
    assert_contains "$output" '/5%/a1007.png; choose another name'
    run -2 sceneplay image.scd -o 5%%/a1007.png
    run -2 sceneplay image.scd -o 5%%/a%d.png --frames 1007:999999999999
    assert_equal "$(ls 5%)" a1007.png
    for frames in 5:6 8:9 6:8:2; do
        sceneplay image.scd -o 5%%/a1%03d.png --frames $frames --size 4x4
    done
    cmp 5%/a1007.png ../skin.png
}

@test "a place names its file from the scene's folder, wherever the scene is" {
    mkdir -p parts ../shelf
    printf '\n(G arm\n  (I hand (Rect)))\n(Library)\n' | tee parts/arm.scd >../shelf/leg.scd
    echo '(Import a "parts/arm.scd") (Import l "leg.scd") (G g (I a a.arm) (I l l.arm)) (Render g)' >body.scd
    run -0 sceneplay "$PWD/body.scd" -I "$PWD/../shelf" --list --json
    assert_equal "$(jq -r '"\(.file):\(.line)"' <<<"$output" | xargs)" 'parts/arm.scd:3 ../shelf/leg.scd:3'
}

@test "it works with its standard streams closed, and with SIGCHLD ignored" {
    sceneplay row.scd -o open.svg
    sceneplay row.scd -o closed.svg <&- >&- 2>&-
    cmp open.svg closed.svg
    echo '(' >broken.scd
    run -1 env --ignore-signal=CHLD sceneplay broken.scd --list
}

# stand_in SCRIPT: puts a copy of the player in ../bin, beside a scenec that runs the script.
stand_in() {
    mkdir -p ../bin
    cp "$BUILD/sceneplay" ../bin
    printf '#!/bin/sh\n%s\n' "$1" >../bin/scenec
    chmod +x ../bin/scenec
}

@test "scenec is the one beside the player, through a link too, and its failures are status 2" {
    ln -s "$BUILD/sceneplay" ../linked
    PATH=/nowhere ../linked row.scd --list
    # shellcheck disable=SC2016 # it is the script's own number
    stand_in 'kill -KILL $$'
    run -2 ../bin/sceneplay row.scd --list
    assert_contains "$output" 'row.scd: scenec was ended by a signal: Killed'
    stand_in 'echo nonsense'
    run -2 ../bin/sceneplay row.scd --list
    assert_contains "$output" 'what scenec wrote: not a compiled scene'
    rm ../bin/scenec
    run -2 ../bin/sceneplay row.scd --list
    assert_contains "$output" "cannot run scenec, which must be in sceneplay's folder: No such file"
}

is_over() {
    [[ ! -e /proc/$1 ]] || grep -q '^State:.Z' "/proc/$1/status"
}

@test "killing the player during a compile ends scenec, and leaves nothing" {
    # shellcheck disable=SC2016 # it is the script's own number
    stand_in 'echo $$ >../pid; exec sleep 100'
    ../bin/sceneplay row.scd -o shot.png 3>&- &
    local player=$!
    eventually test -s ../pid
    kill -KILL "$player"
    wait "$player" || true
    eventually is_over "$(<../pid)"
    assert_equal "$(find . ../tmp -mindepth 1 | sort | xargs)" './row.scd ./square.obj'
}
