#!/usr/bin/env bats
# What the compiler says of shapes, and how they are listed and picked.

load language

# shape 'KEYWORD KEY...' 'LINE:CODE ... status N' [OPTION...]: of a scene of that shape, on line 2.
shape() {
    printf '(G g\n(I s (%s)))\n(Render g)\n' "$1" | expect "$2" "${@:3}"
}

@test "each shape is one leaf of kind mesh, with no size in its matrix" {
    convert -size 4x2 xc:red tile.png
    for size in 3 '{t + 3}'; do
        compile -Werror <<END
(G g (I (Rect (size $size))) (I (Circle (radius $size))) (I (Polygon (p 0 0) (p 1 0) (p 0 $size)))
  (I (Line (p 0 0) (p 1 $size))) (I (Text "ab" (size $size))) (I (Image "tile.png" (size $size)))
  (I (Box (size $size))) (I (Cylinder (radius $size))) (I (Torus (radius $size)))
  (I (Patch (u 0 1 2) (v 0 $size 2) (p u v 0))) (I tube (Line (p 0 0 0) (p 1 1 $size))))
(Render g)
END
        assert_equal "$(leaves .element)" 'rect circle polygon line text image box cylinder torus patch tube'
        assert_equal "$(leaves '[.kind, .matrix]' | tr ' ' '\n' | sort -u)" '["mesh",[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]]'
    done
}

@test "the flat shapes leave a scene flat, and solids do not" {
    convert -size 4x2 xc:red tile.png
    while read -r flat definition; do
        compile -w <<<"(Material m (color 1 0 0)) (G g (I ($definition))) (Render g)"
        assert_equal "$definition $(info '.view == "flat"')" "$definition $flat"
    done <<'END'
true Rect (material m)
true Circle (extrude 0)
true Polygon (p 0 0) (p 1 0) (p 0 t)
true Line (p 0 0) (p t 1) (arrow)
true Text "a" (facing)
true Image "tile.png"
false Rect (extrude t)
false Text "a" (extrude 1)
false Line (p 0 0) (p 1 1 0)
false Box
false Patch (u 0 1 1) (v 0 1 1) (p u v 0)
END
}

@test "a size that makes no sense is one error, at its line" {
    while read -r definition; do
        echo "$definition"
        shape "$definition" '2:bad-shape status 1'
        shape "$definition" '2:bad-shape status 1' -O0
    done <<'END'
Rect (size 1 -1)
Rect (round {0 - 1})
Rect (extrude -1)
Circle (radius -1)
Circle (inner 2)
Circle (sides 2)
Circle (sides 4.5)
Circle (sides {t + 3})
Polygon (p 0 0) (p 1 1)
Polygon (p 0 0) (p 1 1) (p 1 0 1)
Polygon (For k 1 0 (p k k))
Line (p 0 0)
Line (p 0 0) (p 1 1) (width -1)
Text "a" (size -1)
Text "a" (align middle)
Text "{t}"
Box (size 1 1 -1)
Cylinder (radius 1 -1)
Cylinder (height -1)
Cylinder (top 0 1 0)
Cylinder (bottom 0 1 0) (top 0 1 0)
Cylinder (bottom 0 0 0) (top 0 1 0) (height 1)
Torus (radius 1 -1)
Patch (u 0 1 0) (v 0 1 1) (p u v 0)
Patch (u 0 1 t) (v 0 1 1) (p u v 0)
Patch (u 0 1 1) (p u v 0)
Patch (u 0 1 1) (v 0 1 1)
END
}

@test "--check finds the first frame at which a size goes wrong, where the shape is drawn" {
    shape 'Circle (radius {3 - t/10})' '2:bad-shape-at status 0'
    said 'the radius is negative at t = 31'
    shape 'Circle (inner {t/50})' '2:bad-shape-at status 0'
    said 'the inner radius is greater than the radius at t = 51'
    shape 'Circle (radius {sin(pi t/99)})' 'status 0'
    shape 'Line (p 0 0) (p 1 {1/(t - 7)})' '2:not-finite-at status 0'
    said 'at t = 7'
    shape 'Line (p 0 0) (p 1 1) (If {t != 7} (p 1 {1/(t - 7)}))' 'status 0'
    shape 'Patch (u 0 1 2) (v 0 1 2) (p u v {sqrt(9 - u t)})' '2:not-finite-at status 0'
    expect 'status 0' <<<'(G g (If {t > 9} (I (Circle (radius {t - 10}))))) (Render g)'
    expect '1:bad-shape-at status 0' <<<'(G g (If {t > 8} (I (Circle (radius {t - 10}))))) (Render g)'
}

@test "an error within a shape is given once, with the values that led there" {
    expect '3:not-finite status 1' <<'END'
(G g (For i 0 3
  (I (Line (For k 0 9
    (p k {1/(k - i - 4)}))))))
(Render g)
END
    told 'scene.txt:2: in the round with k = 4'
    told 'scene.txt:1: in the round with i = 0'
    shape 'Patch (u -1 1 4) (v 0 3 3) (p u v {1/hypot(u, v - 2)})' '2:not-finite status 1'
    said 'at the vertex with u = 0, v = 2'
}

@test "a Patch that is specialised for each vertex is the one that is evaluated at each" {
    local clauses x
    while read -r clauses; do
        echo "$clauses"
        for x in 'u' 'if(1, u, 0)'; do # an if keeps it from being specialised
            compile <<END
(Let (wave a b) {sin(a - t/9)/(1 + b^2)}) (Let (both a b) {wave(a, b) + wave(b, a)}) (Let s {t/7})
(G g (I (Patch (u -2 2 18) (v -1 1 10) (Let x {$x}) $clauses))) (Render g)
END
            mv scene.bin "${x:0:1}.bin"
        done
        cmp u.bin i.bin
    done <<'END'
(p x v {hypot(x, v)}) (color {abs(v)} 0 1)
(p x t {s v + sin(t)}) (hsv {x/4} 1 {1 - v^2})
(Let h {both(abs(x), v) + both(1, 2)}) (p {2x} h v) (hsv {h/7} {0.8 - h/9} 1)
(Let (own k) {k x + both(v, s)}) (p {own(1)} {own(t)} {t - min(1/x^2, 5)})
END
}

@test "a mistake at one vertex of a large Patch is found there" {
    shape 'Patch (u -1 1 20) (v 0 30 30) (p u v {t + 1}) (hsv t {1/hypot(u, v - 22)} 1)' '2:not-finite status 1'
    said 'at the vertex with u = 0, v = 22'
    shape 'Patch (u 0 20 20) (v 0 30 30) (p u v {1/(t - 7 + 200hypot(u - 3, v - 22))})' '2:not-finite-at status 0'
    said 'at t = 7'
    said 'at the vertex with u = 3, v = 22'
}

@test "slips in shapes are one error each" {
    shape 'Circle (raduis 1)' '2:unknown-key status 1'
    said "did you mean 'radius'?"
    shape 'Box (radius 1)' '2:misplaced status 1'
    shape 'Cube' '2:unknown-key status 1'
    said "did you mean 'Box'?"
    shape 'Polygon (p 0 0) (p 1) (p 1 1)' '2:too-few-numbers status 1'
    shape 'Polygon (p 0 0) (p 1 1) (For k 0 {1/2} (p k 2))' '2:bad-loop status 1'
    shape 'Polygon (p 0 0) (p 1 1) (For k 0 n (p k 2))' '2:unknown-symbol status 1'
    shape 'Patch (u 0 1) (v 0 1 1) (p u v 0)' '2:too-few-numbers status 1'
    shape 'Patch (u 0 1 1) (v 0 u 1) (p u v 0)' '2:unknown-symbol status 1'
    shape 'Text hello' '2:syntax status 1'
    said 'expected words in double quotes'
    shape 'Text "a\tb"' '2:syntax status 1'
    shape 'Text "a {b"' '2:unclosed status 1'
    shape 'Text "{1 +}"' '2:syntax status 1'
    shape 'Text "{1:x}"' '2:syntax status 1'
    shape 'Text "{sine(1)}"' '2:unknown-symbol status 1'
    shape 'Text "a" (font "none.ttf")' '2:missing-file status 1'
    shape 'Image "none.png"' '2:missing-texture status 1'
}

@test "under --lenient, a shape that does not fit is skipped whole, and one that fits is drawn" {
    compile --lenient 2>warnings <<'END'
(Box crate (min 0 0 0) (max 1 1 1))
(Cylinder post (radius 0.5) (bottom 0 0 0) (top 0 2 0))
(Torus ring (radius -1))
(G g (I a crate) (I b post) (I c ring))
(Render g)
END
    assert_equal "$(leaves .path)" g/b
    assert_equal "$(grep -c 'does not fit' warnings)" 2
}

@test "each limit holds at its value, and not past it" {
    shape 'Circle (sides 100000)' 'status 0'
    shape 'Circle (sides 100001)' '2:limit status 1'
    shape 'Line (For k 1 100000 (p k 0))' 'status 0'
    shape 'Line (For k 1 100001 (p k 0))' '2:limit status 1'
    shape 'Patch (u 0 1 100000) (v 0 1 1) (p u v 0)' 'status 0'
    shape 'Patch (u 0 1 100001) (v 0 1 1) (p u v 0)' '2:limit status 1'
    shape 'Patch (u 0 1 100000) (v 0 1 100000) (p u v 0)' '2:limit status 1'
    shape 'Text "{t:12}"' 'status 0'
    shape 'Text "{t:13}"' '2:syntax status 1'
    shape 'Text "{1e15 - 100 + t:0}"' 'status 0'
    shape 'Text "{1e15 - 99 + t:0}"' '2:bad-shape-at status 0'
    shape 'Rect (size 1e37)' 'status 0'
    shape 'Rect (size 2e37)' '2:not-finite status 1'
}

@test "cutting outlines counts as steps, so a loop of intricate ones is soon refused" {
    expect '1:limit status 1' <<'END'
(G g (For k 1 1000 (I (Polygon (For j 0 4999
  (Let r {k + 999k mod(j, 2)}) (p {r cos(tau j/5000)} {r sin(tau j/5000)}))))))
(Render g)
END
    said 'steps of evaluation'
}

@test "shapes of every size share one mesh, and a word shares its glyphs" {
    compile <<<'(G g (For k 1 5000 (I (Circle (radius {k + sin(t)}))))) (Render g)'
    assert_smaller_than 2000000
    compile <<<'(G g (For k 1 1000 (I (Text "{k}")))) (Render g)'
    assert_smaller_than 1000000
    compile <<'END'
(G tree (params (depth 30))
  (If {depth > 0}
    (For side -1 1 2 (I b tree (with (depth {depth - 1})) (S 0.7) (R {side (25 + 5sin(t/9))}) (T 0 4)))
    (Else (I leaf (Circle)))))
(Render tree)
END
    assert_smaller_than 32000
}

@test "a font is a dependency, and --confine covers it but not the built-in one" {
    mkdir inside
    cp /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf serif.ttf
    echo '(Text s "a" (font "../serif.ttf")) (Render s)' >inside/own.scd
    echo '(Text s "a") (Render s)' >inside/plain.scd
    scenec inside/own.scd -MD -o own.bin
    assert_contains "$(<own.d)" serif.ttf
    run -1 scenec --check --confine inside inside/own.scd
    assert_contains "$output" '[outside-folder]'
    scenec --check --confine inside inside/plain.scd
    head -c 2000 serif.ttf >cut.ttf
    shape 'Text "a" (font "cut.ttf")' '2:bad-font status 1'
}

@test "a child's name that runs on in NULs ends at the first, and is not read past its end" {
    { printf '(Circle pie) (G g (I pie' && head -c 60 /dev/zero && echo ')) (Render g)'; } >nuls.scd
    compile <nuls.scd
    assert_equal "$(leaves .path)" g/pie
}
