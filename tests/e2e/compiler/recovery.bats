#!/usr/bin/env bats
# One mistake gives one error, where it was made, and three give three.

load compiler

write_scd() {
    cat >good.txt <<'EOF'
(Include square "square.obj" (material red))
(Material red (color 1 0 0))
(G pair
    (I a square (S 2 2) (T {sin(t)} 0))
    (I b square (R 30))
)
(G top (I p pair) (I q pair))
(Render top)
EOF
}

write_cs4451() {
    cat - <(window top) >good.txt <<'EOF'
cube box 1 0 0
mesh tri
3
0 0 0
1 0 0
0 1 0
1
1 1 1 3 0 1 2
pointlight lamp
1 1 1
group top
translate 1 2 3
box tri lamp
EOF
}

# Reads lines of "SED SCRIPT|LINE:CODE|WORDS", each one mistake in good.txt.
assert_slips() {
    local script finding words
    expect 'status 0' <good.txt
    while IFS='|' read -r script finding words; do
        assert_equal "$script $(sed "$script" good.txt | findings)" "$script $finding status 1"
        said "$words"
    done
}

@test "SCD: a missing closer is reported where it is missing" {
    write_scd
    assert_slips <<'EOF'
1s/))/)/|1:unclosed|to close this '(Include'
1s/obj"/obj/|1:unclosed|missing '"'
4s/2 2)/2 2/|4:unclosed|to close this '(S'
4s/0))/0)/|4:unclosed|to close this '(I'
4s/0))/0/|4:unclosed|and another to close this '(I'
4s/}//|4:unclosed|to close this '{'
4s/(T .*/(R {t)))/|4:unclosed|missing '}'
5s/))/)/|5:unclosed|to close this '(I'
6d|5:unclosed|to close this '(G'
8s/)//|8:unclosed|to close this '(Render'
7s/(I p/((I p/|7:unclosed|one too many
EOF
}

@test "SCD: a missing brace is one mistake, whatever it swallows" {
    write_scd
    assert_slips <<'EOF'
5s/(R 30))/(R {sin(t))/|5:unclosed|and a ')' to close this '(R'
5s/(R 30))/(R {sin(t) (T 1 2))/|5:unclosed|to close this '{'
8s/$/ (G late (I a pair (R {sin(t/|8:unclosed|missing '}'
4s/}//; 5s/30/t}/|4:unclosed|comes too late
4s/}//; 5s/$/ }/|4:unclosed|comes too late
4s/} 0))/ 0)) }/|4:unclosed|comes too late
5s/(R 30))/(R {t))\n}/|5:unclosed|comes too late
EOF
    sed '4s/sin(t)/sin(t)) + (t)/' good.txt | expect '4:unopened status 1'
}

@test "SCD: a missing opener, or a closer too many" {
    write_scd
    assert_slips <<'EOF'
4s/(S/S/|4:unopened|missing '(' before 'S'
7s/(G/G/|7:unopened|missing '(' before 'G'
4s/$/)/|4:unopened|it ends this '(G' early
4s/2 2)/2 2))/|4:unopened|it ends this '(I' early
7s/$/))/|7:unopened|closes nothing
5s/30/30}/|5:unopened|this '}' closes nothing
5s/(R 30)/R 30/|5:syntax|go in parentheses
8s/.*/Render top/|8:syntax|go in parentheses
EOF
}

@test "SCD: a faulty definition still defines its name" {
    write_scd
    assert_slips <<'EOF'
3s/G/Group/|3:unknown-statement|did you mean 'G'
3s/ pair//|4:syntax|expected a name
3s/pair/pa!r/|3:bad-name|cannot hold '!'
3s/pair/the pair/|3:syntax|the form is (G name
3s/pair/"pair"/|3:syntax|expected a name
1s/ square / /|1:syntax|the form is (Include name "file.obj")
1s/"/“/;1s/"/”/|1:syntax|straight double quotes
1s/square.obj//|1:syntax|cannot be empty
2s/ red//|2:syntax|expected a name
2s/red/rde/|1:undefined-material|did you mean 'rde'
3s/pair/piar/|7:undefined-name|did you mean 'piar'
8s/Render/Rendr/|8:unknown-statement|did you mean 'Render'
8s/ top//|8:syntax|expected a name, found ')'
EOF
}

@test "SCD: slips within a statement" {
    write_scd
    assert_slips <<'EOF'
5s/30/t*2/|5:bad-number|an expression goes in braces
5s/30/1\/2/|5:bad-number|write 0.5
5s/30/30,/|5:bad-number|only spaces go between
5s/30/−30/|5:bad-number|minus sign
5s/30/-inf/|5:not-finite|not a finite number
5s/30/1e999/|5:not-finite|too large
5s/30/(30) (1)/|5:syntax|R takes no brackets
5s/(R/(rotate/|5:unknown-key|did you mean 'R'
5s/(R/(spin/|5:unknown-key|expected T, S, R, Xform, color, lod, with
5s/(R 30)/()/|5:syntax|after '('
5s/(R 30)/(material red)/|5:misplaced|belongs in an Include
5s/ b square//|5:syntax|the form is (I id child
5s/square/big square/|5:syntax|found 'square'
5s/square/red/|5:undefined-name|this 'red' is a material
5s/$/ \/\/ a (note/|5:syntax|a comment starts with '#'
5s/$/ (G inner (I c square))/|5:misplaced|belongs at the top level
1s/material red/material/|1:syntax|the form is (material name)
1s/material red/morph 1/|1:syntax|the form is (morph
2s/color 1 0 0/texture a.png/|2:syntax|double quotes
7s/^/(Light l (type "point"))/|7:syntax|the form is (type point)
7s/^/junk /|7:syntax|'(' and a statement
EOF
}

@test "SCD: slips in loops, choices, values and arguments" {
    cat >good.txt <<'EOF'
(Scene (frames 0 9) (background "#123") (view flat) (title "x"))
(Let n 3)
(Let (twice a) {2a})
(G bar (params (length 1) (turn 0))
    (I rod (Include "square.obj") (S length) (R turn)))
(G top
    (For k 0 n
        (Let gap {twice(k)})
        (I b bar (with (length 2) (turn k)) (T gap -n))
        (If {k > 1}
            (I c bar)
            (Else (I d (G (I bar))))))
    (I last bar))
(Render top)
EOF
    assert_slips <<'EOF'
1s/9)/9/|1:unclosed|to close this '(frames'
1s/"#123"/"red"/|1:bad-color|"#ff8800"
1s/"#123"/#123/|1:bad-color|write the colour as "#123"
1s/flat/round/|1:bad-setting|flat or 3d
1s/"x"/x/|1:syntax|words in double quotes
1s/frames/frame/|1:unknown-key|did you mean 'frames'
2s/ 3//|2:too-few-numbers|the form is (Let name value)
2s/3/= 3/|2:bad-number|with no '='
2s/3/3 4/|2:syntax|Let takes 1 value, found 2
2s/3/sqrt(9)/|2:bad-number|an expression goes in braces
2s/3/1+2/|2:bad-number|as in {1+2}
2s/)//|2:unclosed|to close this '(Let'
2s/Let/Lett/|2:unknown-statement|did you mean 'Let'
2s/$/ (Let T 1)/|2:bad-name|is the frame number
2s/$/ (Let a-b 1)/|2:bad-name|cannot name a value
3s/ a)/ a/|3:unclosed|missing ')'
3s/(twice a)/twice(a)/|3:syntax|(Let (name a b) value)
3s/2a/2a +/|3:syntax|expected a value
4s/(length 1)/(length)/|4:too-few-numbers|the form is (name default)
4s/0))/0)/|4:unclosed|to close this '(params'
4s/params/parms/|4:unknown-key|did you mean 'params'
5s/Include/Inclde/|5:unknown-key|did you mean 'Include'
5s/obj")/obj"/|5:unclosed|to close this '(Include'
7s/ n$//|7:too-few-numbers|For takes 2 or 3 values, found 1
7s/ k / /|7:too-few-numbers|the form is (For name first last
7s/n$/n-1/|7:bad-number|as in {n-1}
7s/For/Fro/|7:unknown-key|did you mean 'For'
9s/k))/k)/|9:unclosed|to close this '(with'
9s/(length 2)/length 2/|9:syntax|the form is (with (name value)
9s/(T gap/(T (gap)/|9:syntax|T takes no brackets
9s/(T gap -n)/(color #ff8800) (T gap -n)/|9:bad-color|write the colour as "#ff8800"
9s/(T gap -n)/(T gap n \/ 2})/|9:bad-number|an expression goes in braces
10s/k > 1/k and 1/|10:unknown-symbol|this operator is written '&&'
9s/(T gap -n)/(n 3)/|9:misplaced|as in (with (n value))
9s/(T gap -n)/(Let x 1) (T x 0)/|9:misplaced|at the top level or in a group
10s/>/=/|10:syntax|written '=='
10s/k >/0 < k </|10:syntax|a < b && b < c
10s/ {k > 1}//|11:syntax|the form is (If {condition}
11s/$/)/|11:unopened|it ends this '(If' early
12s/(I bar)/(I (Blob)) (I bar)/|12:unknown-key|expected a name, or G
12s/(I bar)/(I bar) (I x (Sphere ball))/|12:misplaced|takes no name of its own
12s/)$//|12:unclosed|to close this '(For'
12s/Else/Els/|12:unknown-key|did you mean 'Else'
13s/)$//|13:unclosed|to close this '(G'
EOF
}

@test "SCD: three mistakes give three errors" {
    write_scd
    sed '1s/))/)/; 4s/}//; 7s/q pair/q par/' good.txt | expect '1:unclosed 4:unclosed 7:undefined-name status 1'
    sed '4s/(S 2 2)/(T 2) (lod 1x) (R {y})/' good.txt | expect '4:too-few-numbers 4:bad-number 4:unknown-symbol status 1'
}

@test "SCD: a cycle is shown whole, even where the root does not reach it" {
    expect '3:cycle status 1' <<<$'(G a (I x b))\n(G b (I x c))\n(G c (I x a))\n(Sphere s) (Render s)'
    said "a -> b -> c -> a"
    assert_equal "$(jq -c '[.notes[].line]' findings.json)" '[1,2]'
}

@test "CS4451: one mistake gives one error" {
    write_cs4451
    assert_slips <<'EOF'
1s/cube/cueb/|1:unknown-statement|did you mean 'cube'
9s/pointlight/torch/|9:unknown-statement|expected cube, sphere
1s/ 0$//|1:too-few-numbers|a colour takes 3 numbers, found 2
1s/box //|1:syntax|a name before the colour
1s/$/ \/\/ red/|1:bad-number|a comment starts with '#'
1s/$/\n1 2 3/|2:syntax|expected an element
2s/$/ 1 0 0/|2:syntax|colours stand on its faces
3d|2:missing-line|its number of vertices
3s/3/three/|3:bad-number|found 'three'
3s/3/2.5/|3:bad-number|a whole number
4d|3:count-mismatch|says 3 vertices, but 2 follow
5s/1/1,5/|5:bad-number|write 1.5
5s/1/1e300/|5:not-finite|too large for a mesh
7d|2:missing-line|its number of faces
8p|7:count-mismatch|says 1 face, but 2 follow
8s/ 2$//|8:count-mismatch|says 3 corners, but 2 follow
8s/.*/1 1 1/|8:too-few-numbers|a face takes
8s/^1/red/|8:bad-number|found 'red'
8s/2$/x/|8:bad-number|found 'x'
8s/2$/3/|8:bad-index|the mesh has 3, counted from 0
8s/2$/-1/|8:bad-index|no vertex -1
10d|9:missing-line|its colour
11d|11:misplaced|on the line after 'group'
11s/ top//|11:syntax|expected a name after 'group'
11s/group/gruop/|11:unknown-statement|did you mean 'group'
12s/translate/traslate/|12:unknown-key|did you mean 'translate'
12s/translate/shear/|12:unknown-key|expected identity
12s/.*/rotate 0 0 0 90/|12:zero-axis|rotate x y z angle
12p|13:misplaced|one transformation
13s/ tri/\ntri/|14:unknown-statement|all on one line
13s/$/ top/|13:cycle|top -> top
13s/$/ \/\/ all three/|13:bad-name|a comment starts with '#'
14d|14:misplaced|belongs after 'window'
14s/window/windwo/|14:unknown-statement|did you mean 'window'
14,$d|13:no-root|has no window
15d|14:missing-line|size width height
16s/lookat/lokat/|16:unknown-key|did you mean 'lookat'
16s/5/0/|16:bad-camera|at its target
17s/30/180/|17:bad-camera|field of view
17s/ 1 / 0 /|17:bad-camera|more than 0
17s/20/1/|17:bad-camera|less than far
18s/$/ box/|18:syntax|one root
18s/top/tpo/|18:undefined-name|did you mean 'top'
18s/top/lamp/|18:bad-root|is a light
EOF
}

@test "CS4451: three mistakes give three errors, with --lenient too" {
    write_cs4451
    sed '1s/ 0$//; 5s/1/x/; 13s/lamp/lmap/' good.txt >bad.txt
    expect '1:too-few-numbers 5:bad-number 13:undefined-name status 1' <bad.txt
    expect '1:too-few-numbers 5:bad-number 13:undefined-name status 1' --lenient <bad.txt
}

@test "OBJ: one mistake gives one error, and three give three" {
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1 2 3\nf 3 2 1\n' >good.obj
    while IFS='|' read -r script finding words; do
        sed "$script" good.obj | expect_obj "$finding status 1"
        said "$words"
        said 'included here'
    done <<'EOF'
2s/1/1,5/|2:bad-number|write 1.5
2s/.*/v x y z/|2:bad-number|found 'x'
2s/1/nan/|2:not-finite|not a finite
2s/1/1e99/|2:not-finite|too large
2s/ 0 0//|2:too-few-numbers|v takes 2 or 3 numbers, found 1
2s/v /v/|2:syntax|needs a space
3d|4:bad-index|no vertex 3: the file has 2
4s/ 1//|4:too-few-numbers|vn takes 3
5s/3/3.0/|5:bad-number|expected a corner
5s/1 2/0 0/|5:bad-index|counts from 1
5s/3/-4/|5:bad-index|only 3 come before
5s/3/99999999999999999999999/|5:bad-index|the file has 3
EOF
    sed '1s/0/o/; 5s/3/4/; 6s/3/0/' good.obj | expect_obj '1:bad-number 5:bad-index 6:bad-index status 1'
}

@test "SCD: a group at the margin ends an unclosed argument, and an argument may be called G" {
    run -1 compile <<<$'(G top (I ball (with (G 1\n(G ball (params (G 0)) (I (Rect) (S G)))\n(Render top)'
    assert_equal "$(grep error: <<<"$output")" "scene.txt:1:26: error: missing ')' [unclosed]"
    compile <<<$'(G top (I ball (with\n(G {sin(1)}))))\n(G ball (params\n(G 0)) (I (Rect) (S G)))\n(Render top)'
}
