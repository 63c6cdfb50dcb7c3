#!/usr/bin/env bats
# What --format makes of a text. reformat.bats has what it does with files.

load compiler

# becomes TEXT [OPTION...]: printf's TEXT is formatted as standard input has it, and that is stable.
becomes() {
    cat >expected
    printf '%b' "$1" | scenec --format - "${@:2}" | diff expected -
    scenec --format --check expected "${@:2}"
}

# repeat COUNT TEXT
repeat() {
    python3 -c 'import sys; print(end=int(sys.argv[1]) * sys.argv[2])' "$1" "$2"
}

@test "what fits is on one line, with its letter case and its numbers as they were" {
    becomes '  ( g a(I\tb\n c( t +.50 5.\n1E3 )(s{1}{2}))\n )(Render a)' <<'END'
(g a (I b c (t +.50 5. 1E3) (s {1} {2})))
(Render a)
END
}

@test "a line may be 100 characters long, with its closing brackets, and no more" {
    local name
    name=$(repeat 85 é)
    becomes "(G g (I a) (I $name (R 1)))" <<END
(G g
    (I a)
    (I $name (R 1)))
END
    becomes "(G g (I a) (I ${name}1 (R 1)))" <<END
(G g
    (I a)
    (I ${name}1
        (R 1)))
END
}

@test "several items that each start a line stay so" {
    becomes '(G a (I x) (I y))(G b\n(I x)\n(I y))(G c\n(I x) (I y))(G d\n(I x))' <<'END'
(G a (I x) (I y))
(G b
    (I x)
    (I y))
(G c (I x) (I y))
(G d (I x))
END
}

@test "a long list keeps its head, fills lines with clauses, and lines up values" {
    local n=1.00000000000000
    becomes "(G g (params (k 1)) (If k (I a b (with (k 2)) (T $n $n $n) (S $n $n $n) (R $n) (lod 2))
        (Else (I (Line (p $n $n) (p $n $n) (For i 0 1 (p i $n)))
        (Xform $n $n $n $n $n $n $n $n $n)))))" <<END
(G g (params (k 1))
    (If k
        (I a b (with (k 2))
            (T $n $n $n)
            (S $n $n $n) (R $n) (lod 2))
        (Else
            (I (Line (p $n $n) (p $n $n)
                    (For i 0 1 (p i $n)))
                (Xform $n $n $n
                       $n $n $n
                       $n $n $n)))))
END
}

@test "expressions are evenly spaced, and implied products stay as written" {
    becomes '(Let a { - 1+2 * t / 3 ^ - x-max( 1 ,2 t,2t ) })(Let b {a<=1&&!a||a*2%3!=k (1)(2 e3)})' <<'END'
(Let a {-1 + 2*t/3^-x - max(1, 2 t, 2t)})
(Let b {a <= 1 && !a || a * 2 % 3 != k (1)(2 e3)})
END
}

@test "a long expression breaks at its loosest operators, and after commas" {
    local x
    x=$(repeat 30 x)
    becomes "(Let a {$x*$x+$x*$x-2max($x,$x,$x+1)})" <<END
(Let a
    {$x*$x
     + $x*$x
     - 2max($x, $x,
            $x + 1)})
END
}

@test "every comment keeps its place among the tokens" {
    becomes '\n\n  #a  \n( #b\nLet x #c\n{1 #d\n+ #e\n2 #f\n})\t#g\n(G g (I a (T 1 2)\n(R 3) #h\n(S 4)) #i\n#j\n)\n#k' <<'END'
#a
( #b
    Let x #c
    {1 #d
     + #e
     2 #f
    }) #g
(G g
    (I a (T 1 2)
        (R 3) #h
        (S 4)) #i
    #j
)
#k
END
}

@test "a run of blank lines becomes one, and none is left before a bracket closes" {
    becomes '(G g\n\n(I a)\n \n\t\n#b\n\n\n(I b (T 1 2)\n\n(R 3))\n\n)\n\n\n(Render g\n\n)\n\n' <<'END'
(G g

    (I a)

    #b

    (I b
        (T 1 2)

        (R 3)))

(Render g)
END
}

@test "strings are left alone, and one that ends in a backslash keeps other quotes off its line" {
    becomes '(Text a  " {1+2}  # \\" ")(Include b "c\\"\n(morph "d" 1))' <<'END'
(Text a " {1+2}  # \" ")
(Include b "c\"
    (morph "d" 1))
END
}

@test "CS4451 keeps its lines, and a window's title" {
    becomes ' #a\n\n\n MESH  m#b\n3\n 0 0\t0\n1 0 0\n0 1 0\n1\n1 1 .5 3 0 1 2\n  pointlight l\n1 1 1
        group g\n identity\n  #c\n m   l\nwindow  A  title \nsize 9 9\nlookat 0 0 9 0 0 0\nperspective 30 1 20\n g' <<'END'
#a

MESH m #b
3
0 0 0
1 0 0
0 1 0
1
1 1 .5  3  0 1 2
pointlight l
1 1 1
group g
identity
#c
m l
window A  title
size 9 9
lookat 0 0 9  0 0 0
perspective 30 1 20
g
END
}

@test "a byte order mark, the first line's end, and any bytes in comments are kept" {
    for end in '\n' '\r\n' '\r'; do
        printf '%b' "\xEF\xBB\xBF#caf\xE9\x00$end(G g$end$end    (I a))$end" |
            becomes "\xEF\xBB\xBF#caf\xE9\x00 $end(G\xC2\xA0g$end$end$end(I a))\x1A"
        printf '%b' "cube c 1 1 1 #a$end${end}cube d 1 1 1$end" |
            becomes "cube c 1 1 1#a$end$end cube d 1 1 1"
    done
    printf '(G a)\r\n(G b)\r\n(G c)\r\n' | becomes '(G a)\r\n(G b)\n(G c)\n'
}

@test "--lenient keeps what it skips as it is written" {
    local text='(Fog  1 # a\r\n  (x "y"))(G g (For  ever)(I a (glow  2)(T 1 2)))'
    run -1 scenec --format - < <(printf '%b' "$text")
    assert_contains "$output" --lenient
    printf '(Fog  1 # a\r\n  (x "y"))\r\n(G g (For  ever) (I a (glow  2) (T 1 2)))\r\n' | becomes "$text" --lenient
    becomes '(G g (For k 0(odd  1)9))' --lenient <<<'(G g (For k 0 (odd  1) 9))'
}

@test "the deepest nesting and the longest expression are formatted, in few columns" {
    { echo '(G g' && repeat 253 '(If 1 ' && echo "(I a (R {$(repeat 255 '(')1$(repeat 255 ')')}))" &&
        repeat 254 ')' && echo "(Let a {1$(repeat 49999 +1)})"; } >deep.scd
    scenec --format - <deep.scd >formatted
    scenec --format --check formatted
    cmp <(tr -d ' \n' <deep.scd) <(tr -d ' \n' <formatted)
    assert_equal "$(awk 'length > 100' formatted | grep -vc ')))')" 0
}

@test "random programs keep their tokens, comments and leaves, and have one stable layout" {
    python3 -B "$ROOT/tests/language/reformat.py" 1 10
}

@test "the samples and the manual's scenes are formatted" {
    scenec --format --check "$ROOT"/scenes/*.{scd,txt}
    shopt -s extglob
    local pages="$ROOT/docs/!(diagnostics).md"
    # shellcheck disable=SC2086 # a pattern
    python3 "$ROOT/tests/manual/layout.py" "$ROOT/README.md" $pages
    sed 's/^(G wave/(G  wave/' "$ROOT/README.md" >edited.md
    run -1 python3 "$ROOT/tests/manual/layout.py" edited.md
    assert_contains "$output" '+(G wave'
}
