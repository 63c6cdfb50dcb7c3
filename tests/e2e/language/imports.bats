#!/usr/bin/env bats

load language

teardown() {
    [[ -z ${watcher-} ]] || kill "$watcher"
}

# parts/robot.scd imports parts/deep/hand.scd, which includes the file beside it.
write_parts() {
    mkdir -p parts/deep
    cp square.obj parts/deep/palm.obj
    printf '(Library) (Let reach 3)\n(G hand (I (Include "palm.obj") (T reach 0)))\n' >parts/deep/hand.scd
    cat >parts/robot.scd <<'END'
(Import h "deep/hand.scd") (Scene (size 10 10) (frames 3 4))
(Let speed 2) (Let (twice x) {speed x}) (Material gold (kd 1))
(G arm (params (length 1)) (I h.hand (T length 0)))
(G body (I arm)) (Render body)
END
}

@test "an import gives its root, groups, values, functions and materials, and not its settings" {
    write_parts
    build <<'END'
(Import robot "parts/robot.scd") (Let speed 100)
(G g (I robot) (I robot.arm (with (length {robot.twice(5)})))
    (I s (T -robot.speed speed)) (I (Sphere (material robot.gold))))
END
    assert_equal "$(xs)" '4 13 -2 0'
    assert_equal "$(leaves .path)" 'g/robot/arm/h.hand/include g/robot.arm/h.hand/include g/s g/sphere'
    assert_equal "$(leaves '"\(.file):\(.line)"')" 'parts/deep/hand.scd:2 parts/deep/hand.scd:2 scene.txt:3 scene.txt:3'
    assert_equal "$(info '"\(.frames) \(.width)"')" 'null 600'
}

@test "a CS4451 file can be imported, and its window is ignored" {
    { printf 'cube box 1 0 0\ngroup moved\ntranslate 2 0 0\nbox\n' && window moved; } >old.txt
    build <<<'(Import old "old.txt") (G g (I old (T 1 0)) (I old.box) (I s))'
    assert_equal "$(leaves '[.path, .kind, .matrix[3]] | join(":")')" 'g/old/box:cube:3 g/old.box:cube:0 g/s:mesh:0'
    assert_equal "$(info '"\(.title) \(.width)"')" 'g 600'
}

@test "a file is read once, however its name is spelt" {
    mkdir folder
    echo '(Sphere ball (radius 1 2)) (Render ball)' >one.scd
    ln -s one.scd link.scd
    echo '(Import again "../one.scd") (G all (I again)) (Render all)' >folder/other.scd
    local text='(Import a "one.scd") (Import b "./folder/../one.scd") (Import c "link.scd")
        (Import d "folder\other.scd") (G g (I a) (I b) (I c) (I d) (I s))'
    check '1:surplus-numbers status 0' <<<"$text"
    build -w <<<"$text"
    assert_equal "$(info .nodes)" 4
}

@test "a misspelt qualified name gets a suggestion" {
    write_parts
    check '2:undefined-name 3:undefined-name 4:unknown-symbol 5:unknown-symbol 6:undefined-material status 1' <<'END'
(Import robot "parts/robot.scd")
(G g (I robot.amr)
    (I robto.arm)
    (I s (T robot.sped 0))
    (I s (T {robot.twise(1)} 0))
    (I (Sphere (material robot.glod))))
END
    told "parts/robot.scd:3: did you mean 'robot.arm'?"
    told "scene.txt:1: did you mean 'robot"
    told "parts/robot.scd:2: did you mean 'robot.speed'?"
    told "parts/robot.scd:2: did you mean 'robot.twice'?"
    told "parts/robot.scd:2: did you mean 'robot.gold'?"
}

@test "so does a name that lacks its import's, or has that misspelt" {
    write_parts
    check '2:undefined-name 3:unknown-symbol 3:unknown-symbol 4:undefined-material status 1' <<'END'
(Import robot "parts/robot.scd")
(G g (I arm)
    (I s (T speed robto.speed))
    (I (Sphere (material gold))))
END
    told "parts/robot.scd:3: did you mean 'robot.arm'?"
    told "parts/robot.scd:2: did you mean 'robot.speed'?"
    told "scene.txt:1: did you mean 'robot'?"
    told "parts/robot.scd:2: did you mean 'robot.gold'?"
}

@test "a circle of imports shows its steps" {
    printf '(Library)\n(Import b "b.scd")\n' >a.scd
    printf '(Library)\n\n(Import main "scene.txt")\n' >b.scd
    check '3:cycle status 1' <<<'(Import a "a.scd") (G g (I s))'
    said 'scene.txt -> a.scd -> b.scd -> scene.txt'
    told 'a.scd:2: imported here'
    told 'scene.txt:1: imported here'
}

@test "a missing import is one error, however much is used from it" {
    check '1:missing-file status 1' <<<'(Import a "a.scd") (G g (I a) (I a.arm (with (x a.y))) (I s (R {a.f(1)})))'
}

@test "a library passes --check, and has no root to place" {
    echo '(Library) (Sphere ball)' >library.scd
    scenec --check -Werror library.scd
    check '1:undefined-name status 1' <<<'(Import a "library.scd") (G g (I a) (I s))'
    said 'library.scd has no root'
}

@test "an imported file does not see the importer's names, or its -D" {
    echo '(Library) (G a (I (Sphere) (T x 0)))' >library.scd
    check '1:unknown-symbol status 1' <<<'(Import l "library.scd") (Let x 1) (G g (I l.a))'
    echo '(Library) (Let x 1)' >library.scd
    build -D x=5 <<<'(Import l "library.scd") (Let x 2) (G g (I s (T l.x 0)) (I s (T x 0)))'
    assert_equal "$(xs)" '1 5'
    run -2 scenec scene.txt -D l.x=5
}

@test "diagnostics, and the player's warnings, name the imported file" {
    printf '(Library) (Sphere ball)\n(G a (params (n 1))\n(I ball (T {1/n} 0)))\n' >library.scd
    check '3:not-finite status 1' <<<$'(Import l "library.scd")\n(G g (I s) (I l.a (with (n 0))))'
    told 'library.scd:3: {1/n} is infinite'
    told "scene.txt:2: in 'a', placed here with n = 0"
    check '3:not-finite-at status 0' <<<'(Import l "library.scd") (G g (I s) (I l.a (with (n t))))'
    told 'library.scd:3: {1/n} is infinite at t = 0'
    scenec scene.txt
    run sceneplay scene.bin --list
    assert_contains "$output" 'library.scd:3: warning'
}

@test "each file numbers its lights by its own material keys" {
    # Type 0 is ambient here, and directional in the scene, where it would leave the square unlit.
    echo '(Library) (Material m (ma 1)) (Light lamp (type 0) (color 0.4 0 0))' >stanford.scd
    build <<'END'
(Import other "stanford.scd") (Material m (ka 1)) (Light lamp (type 0) (color 0 0.4 0))
(G g (I other.lamp) (I lamp) (I (Light (type 3) (color 0 0 0.4))) (I (Camera) (T 0 0 2))
    (I (Include "square.obj" (material m))) (I s (T 9 9)))
END
    sceneplay scene.bin --size 9x9 -o shot.png
    assert_near "$(pixel shot.png 4 4)" '102 0 102' 1
}

@test "-MD lists the imported files, and theirs" {
    write_parts
    build -MD <<<'(Import robot "parts/robot.scd") (G g (I robot) (I s))'
    local file
    for file in parts/robot.scd parts/deep/hand.scd parts/deep/palm.obj; do
        assert_contains "$(cat scene.d)" " $file"
    done
}

xs_are() {
    [[ $(xs) == "$1" ]]
}

@test "--watch follows an import's import" {
    write_parts
    echo '(Import robot "parts/robot.scd") (Render robot)' >scene.scd
    scenec --watch scene.scd >log 2>&1 3>&- &
    watcher=$!
    eventually xs_are 4
    sed -i 's/reach 3/reach 7/' parts/deep/hand.scd
    eventually xs_are 8
}

@test "--confine holds for imports, and for what they read" {
    mkdir inside
    echo '(Library) (Let secret 1) (oops)' >outside.scd
    ln -s ../outside.scd inside/link.scd
    echo '(Include s "../square.obj") (Render s)' >inside/part.scd
    local file
    for file in ../outside.scd link.scd "$PWD/outside.scd" part.scd; do
        echo "(Import a \"$file\") (Render a)" >inside/scene.scd
        run -1 scenec --check --confine inside --diagnostics=json inside/scene.scd
        assert_equal "$(jq -r .code <<<"$output")" outside-folder
    done
}

@test "an Import that cannot be read is one error, whatever is used from it" {
    local uses='(G g (I l.arm (T l.w 0)) (I s))'
    check '1:syntax status 1' <<<"(Import l lib.scd) $uses"
    check '1:unknown-statement status 1' <<<"(Improt l \"lib.scd\") $uses"
}
