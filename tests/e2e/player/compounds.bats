#!/usr/bin/env bats
# A shape of several parts is one leaf to every command, and one whose vertices move is followed.

load player

# Pixels are a tenth of a unit, and the origin is at 200, 200.
FLAT='(Scene (size 400 400) (samples 1))'

paths() {
    sceneplay scene.bin "$@" --json | jq -r .path | xargs
}

# Both words start with the same glyph, whose node takes its name and line from the first.
compile_words() {
    compile <<END
$FLAT
(Text first "HHH" (size 8)) (Text second "HI" (size 8))
(G top (I a first (T 0 10)) (I b second (T 0 -10) (color 1 0 0)))
(Render top)
END
}

@test "it is one leaf in lists, picks and counts" {
    compile_words
    assert_equal "$(sceneplay scene.bin --list --json | jq -c '[.path, .kind, .element, .color, .line]' | xargs)" \
        '[top/a,mesh,first,[1,1,1],3] [top/b,mesh,second,[1,0,0],3]'
    assert_equal "$(sceneplay scene.bin --pick 0,0,400,400 --json | jq -r '.path, .element' | xargs)" 'top/b second top/a first'
    assert_equal "$(sceneplay scene.bin --pick 200,97 --json | jq -r '.path, .element' | xargs)" 'top/a first'
    assert_equal "$(sceneplay scene.bin --info --json | jq -c '[.nodes, .instances, .depth, .shapes, .meshes]')" '[3,2,2,2,2]'
}

@test "its parts take none of --max-nodes" {
    compile_words
    assert_equal "$(paths --list --max-nodes 3)" 'top/a top/b'
    assert_equal "$(paths --pick 200,97 --max-nodes 3)" top/a
    shoot all.png --max-nodes 3
    refused 1 'more than 2 nodes' scene.bin --max-nodes 2 -o none.png
}

@test "an edit acts on the whole leaf, and not on another that shares its parts" {
    compile_words
    shoot plain.png
    shoot hidden.png --hide first
    assert_equal "$(covered hidden.png)" "$(count_color plain.png red)"
    shoot moved.png --set 'first=translate 0 -5 0' --jiggle first@0 -t 90
    assert_equal "$(covered moved.png)" "$(covered plain.png)"
    assert_equal "$(paths --pick 200,147 --set 'first=translate 0 -5 0')" top/a
    refused 2 "no element is named 'top/a/first'" scene.bin --hide top/a/first --list
    refused 2 "no element is named 'second/first'" scene.bin --hide second/first --list
}

@test "a definition is one element, whether its forms are still or move" {
    compile <<'END'
(G blob (params (r 1)) (I dot (Polygon (p 0 0) (p r 0) (p 0 1))) (I ring (Circle (radius r))))
(G top (I blob) (I blob (with (r 2))) (I blob (with (r {2 + t}))))
(Render top)
END
    assert_equal "$(paths --list --hide blob/dot --hide ring)" ''
}

@test "it has one level box, which touches it" {
    compile <<<"$FLAT (Line zigzag (p -10 0) (p 0 {5 + t}) (p 10 -2) (width 2)) (Render zigzag)"
    shoot bare.png -t 3
    shoot boxed.png -t 3 --boxes
    assert_near "$(extent bare.png | tr x+ '  ')" '220 120 90 110' 1
    assert_near "$(extent boxed.png | tr x+ '  ')" '220 120 90 110' 1
    assert_near "$(count_color boxed.png red)" $((2 * (220 + 120))) 4
}

@test "picks, boxes and --fit follow vertices that move" {
    compile <<<"$FLAT (Polygon wedge (p 0 0) (p {5 + t} 0) (p 0 5)) (Render wedge)"
    assert_equal "$(paths --pick 300,198 -t 0), $(paths --pick 300,198 -t 10)" ', wedge'
    assert_equal "$(paths --pick 290,190,20,8 -t 0), $(paths --pick 290,190,20,8 -t 10)" ', wedge'
    shoot boxed.png -t 10 --boxes
    assert_near "$(extent boxed.png | tr x+ '  ')" '150 50 200 150' 1
    shoot fitted.png -t 45 --fit=0:45 --boxes
    assert_near "$(extent fitted.png | tr x+ '  ')" '376 37.6 12 181.2' 1.5
}

@test "a ray finds a surface that has moved far from where its BVH was built" {
    compile <<'END'
(Scene (size 101 101))
(Patch sheet (u -1 1 20) (v -1 1 20) (p {u + t} v {(u + 2v) t / 10}))
(Camera eye (perspective 0) (l -10.1) (r 10.1) (b -10.1) (t 10.1))
(G top (I sheet) (I eye (T 0 0 20)))
(Render top)
END
    assert_near "$(sceneplay scene.bin -t 7.75 --pick 90,48 --json | jq -c .point)" '8 0.4 0.81375' 1e-5
    assert_equal "$(paths -t 7.75 --pick 88,46,4,4), $(paths -t 7.75 --pick 48,48,4,4)" 'top/sheet, '
}

@test "a vertex or a part that is not finite leaves out its whole leaf, with a warning at its line" {
    compile <<'END'
(Polygon wedge (p 0 0) (p 1 0)
    (p 0 {1 + sqrt(5 - t)}))
(Line path (p 0 0) (p 1 0) (p 2 1)
    (p 3 {1 / (3 - t)}))
(G top (I wedge) (I path))
(Render top)
END
    assert_equal "$(paths --list -t 3 2>warning)" top/wedge
    assert_contains "$(<warning)" 'scene.txt:4: warning: at t = 3, a value is not finite'
    assert_equal "$(paths --list -t 6 2>warning)" top/path
    assert_contains "$(<warning)" 'scene.txt:2: warning: at t = 6, a value is not finite'
    assert_equal "$(paths --list -t 3 --hide path 2>&1)" top/wedge
}

@test "a facing text looks the same from every side, and is picked as it is drawn" {
    local orbit
    compile <<'END'
(Scene (size 400 400) (samples 1))
(Camera eye (l -1) (r 1) (b -1) (t 1) (n 2))
(G top (I tag (Text "HL" (size 8) (facing)) (R {40t} 1 2 3)) (I eye (T 0 0 40)))
(Render top)
END
    shoot front.png
    shoot turned.png -t 3
    assert_alike front.png turned.png 1 4
    for orbit in 90,0 200,70; do
        shoot side.png --orbit $orbit --fit
        shoot ahead.png --fit
        assert_alike ahead.png side.png 1 40
    done
    assert_equal "$(pixel turned.png 160 180) $(paths -t 3 --pick 160,180)" '255 255 255 top/tag'
    assert_equal "$(pixel turned.png 230 180) $(paths -t 3 --pick 230,180)" '0 0 0 '
}
