#!/usr/bin/env bats
# Names, calls and -D, and the mistakes in them.

load language

@test "a misspelt value, function or parameter gets a suggestion" {
    check '4:unknown-symbol 5:unknown-symbol 6:bad-argument 7:unknown-symbol status 1' <<'END'
(Let speed 1)
(Let (wobble x) x)
(G a (params (length 1)) (I s (S length)))
(G g (I s (T sped 0) (R sped))
    (I s (T {woble(1)} 0))
    (I a (with (lenght 2)))
    (I s (T {splin(t, 0, 1)} 0)))
END
    told "scene.txt:1: did you mean 'speed'?"
    told "scene.txt:2: did you mean 'wobble'?"
    told "scene.txt:3: did you mean 'length'?"
    said "did you mean 'spline'?"
}

@test "a circle of Lets or of functions shows its steps" {
    check '3:cycle status 1' <<'END'
(Let a {b + 1})
(Let b {c(1)})
(Let (c x) {x a})
(G g (I s (T a b)))
END
    said 'a -> b -> c -> a'
    told "scene.txt:1: 'a' uses 'b'"
    told "scene.txt:2: 'b' uses 'c'"
}

@test "what depends directly on itself is told the rule" {
    check '1:cycle status 1' <<<'(Let (f n) {if(n > 0, f(n - 1), 0)}) (G g (I s (T {f(2)} 0)))'
    said 'a function cannot call itself'
    check '1:cycle status 1' <<<'(Let x 0) (G g (For k 0 3 (Let x {x + 1}) (I s (T x 0))))'
    said 'needs a new name'
    check '1:cycle status 1' <<<'(G g (params (n 3)) (I s) (I g (with (n {n - 1}))))'
    said 'only within an If'
}

@test "a name is not seen outside its list, by a group that is placed, or by an earlier default" {
    check '1:unknown-symbol status 1' <<<'(G g (For k 0 3 (I a s)) (I s (T k 0)))'
    check '1:unknown-symbol status 1' <<<'(G g (If 1 (Let x 1) (Else (I s (T x 0)))))'
    check '1:unknown-symbol status 1' <<<'(G g (Let x 1) (I a)) (G a (I s (T x 0)))'
    check '1:unknown-symbol status 1' <<<'(G g (params (a b) (b 1)) (I s (T a b)))'
    check '1:unknown-symbol status 1' <<<'(G g (params (a b)) (Let b 1) (I s (T a b)))'
    check '1:unknown-symbol status 1' <<<'(Let x 1) (G g (I s (T X 0)))'
}

@test "a name of whoever places a group is pointed out, wherever it stands" {
    local list
    for list in '(For k 0 3 (I a))' '(Let k 1) (I a)' '(params (k 1)) (I a)' '(If t (I (G (Let k 1) (I a))))'; do
        check '1:unknown-symbol status 1' <<<"(G a (I s (T k 0)))"$'\n'"(G g $list)"
        told "scene.txt:2: this 'k' is not seen"
        said '(params (k 0))'
    done
    check '2:unknown-symbol status 1' <<<$'(G a (For k 0 3 (I s)))\n(G g (I a (T k 0))\n(For k 0 3 (I s)))'
    assert_equal "$(story | tail -n +2)" "scene.txt:3: this 'k' is not seen from there"
}

@test "two names that are run together are shown as a product" {
    check '1:unknown-symbol 1:unknown-symbol 1:unknown-symbol status 1' \
        <<<'(G g (For k 0 3 (I s (T {2kt} {pik} {ksin(t)}))))'
    said 'write k*t'
    said 'write pi*k'
    said 'write k*sin'
}

@test "t cannot be defined, and a list defines a name once" {
    check '1:bad-name 2:bad-name 3:bad-name status 1' <<<$'(Let t 1)\n(G g (params (T 1))\n(For t 0 1 (I s)))'
    check '2:duplicate-name status 1' <<<$'(Let a 1)\n(Let a 2) (G g (I s (T a 0)))'
    check '1:bad-argument status 1' <<<'(G a (params (x 0)) (I s (T x 0))) (G g (I a (with (x 1) (x 2))))'
}

@test "a value's name with a hyphen is one error, though expressions read it as two names" {
    check '1:bad-name status 1' <<<$'(Let arm-length 3)\n(G g (I s (T {2arm-length} {arm-length})))'
}

@test "values, groups and materials may share a name" {
    build <<<'(Let g 2) (Material g) (G g (I s (T g 0)) (I (Sphere (material g))))'
    assert_equal "$(xs)" '2 0'
}

@test "what is unused is a warning, but not a counter or a library's top level" {
    echo '(Library)' >other.scd
    check '1:unused-import 2:unused-value 3:unused-value 4:unused-value 5:unused-value status 0' <<'END'
(Import other "other.scd")
(Let a 1)
(Let (f x) x)
(G g (params (p 1))
    (For k 0 1 (Let b 1) (I s)))
END
    expect '3:unused-value status 0' <<<$'(Library) (Let a 1)\n(Let (f x) x) (Sphere s)\n(G g (Let b 1) (I s))'
}

@test "names are checked in lists that are never chosen, and values are not" {
    check '1:undefined-name 2:unknown-symbol 3:unknown-symbol status 1' <<'END'
(G g (If 0 (I nothing))
    (If 1 (I s) (Else (I s (T zip 0))))
    (For k 1 0 (I s (T {zap(k)} 0))))
END
    check 'status 0' <<<'(G g (I s) (If 0 (I s (T {1/0} 0))) (For k 1 0 (I s (T {1/0} 0))))'
}

@test "only the chosen side of an if need be finite" {
    local option
    for option in -Werror -O0; do
        build "$option" <<'END'
(Let bad {1/0})
(Let (inverse x) {if(x == 0, 7, 1/x)})
(G g (I s (T {if(0, bad, 1)} 0)) (I s (T {if(t < 500, 2, sqrt(-1))} 0))
    (I s (T {inverse(0)} 0)) (I s (T {inverse(t)} 0)) (I s (T {t == 0 || 1/t > 5} 0)))
END
        assert_equal "$(xs -t 0)" '1 2 7 7 1'
        assert_equal "$(xs -t 2)" '1 2 7 0.5 0'
    done
    check '1:not-finite status 1' <<<'(G g (I s (T {if(1, 1/0, 1)} 0)))'
}

@test "a Let that is not finite is one error, at its own value" {
    check '2:not-finite status 1' <<'END'
(Let n 0)
(Let gap {10/n})
(Let twice {2gap})
(G g (I s (T twice 0)) (I s (T twice gap)) (For k 0 gap (I s)))
END
    told "scene.txt:2: the value of 'gap' is not finite"
    told 'scene.txt:4: so twice is infinite'
    check '2:not-finite status 1' <<<$'(Let big {1/0}) (Let small {1/big})\n(G g (I s (T {small + 1/0} 0)))'
    check '1:not-finite status 1' -D n=1/0 <<<$'\n(Let n 1) (G g (I s (T n 0)))'
    told '<command line>:1:'
}

@test "-D replaces a top-level Let, for all that use it" {
    local text='(Let n 1) (Let m {2n}) (Let x 10) (G g (For k n m (I s (T {x + k} 0))) (If 1 (Let n 0) (I s (T n 0))))'
    build -D n=2 <<<"$text"
    assert_equal "$(xs)" '12 13 14 0'
    build -D n=5 -D 'x=m t' -Dn=1 <<<"$text"
    assert_equal "$(xs -t 10)" '21 22 0'
}

@test "a -D of an unknown name or of no expression is wrong usage" {
    scene <<<'(Let count 1) (G g (params (p 1)) (Let own 1) (I s (T count p own)))' >scene.scd
    local define
    for define in p=1 own=1 t=1 count count= count=1+ =1 cuont=1; do
        run -2 scenec scene.scd -D "$define"
        [[ ! -e scene.bin ]]
    done
    assert_contains "$output" "did you mean 'count'?"
}

@test "an argument or a default that is not finite is one error, at its own line" {
    local group='(G h (params (n 1)) (I s (T n {2n}) (S n)))'
    check '2:not-finite status 1' <<<"$group"$'\n(G g (For k -1 1 (I h (with (n {1/k})))))'
    told "scene.txt:2: the value of 'n' is not finite"
    check '2:not-finite status 1' <<<"$group"$'\n(G g (params (m {1/0}))\n(I h (with (n {2m})) (T m 0)))'
}

@test "with -D or --max-instances, --lenient skips no addition" {
    check '1:not-finite status 1' --lenient -D n=1/0 <<<'(Let n 1) (G g (I s (T n 0)))'
    check '1:limit status 1' --lenient --max-instances 5 <<<'(G g (I s) (For k 1 20 (I s)))'
}

@test "a slip in params is one error, though an instance gives the argument" {
    check '1:syntax status 1' <<<'(G h (params n 1) (I s (T n 0))) (G g (I h (with (n 1))))'
}
