#!/usr/bin/env bats

load compiler

# Reads lines of "VALUE EXPRESSION", and holds each to its value at t = 4, folded or not.
assert_values() {
    local value expression expected='' count=0
    echo '(Include square "square.obj") (Render top) (G top' >values.scd
    while read -r value expression; do
        expected+=" $value"
        echo "(I i$((count += 1)) square (T {$expression} 0))" >>values.scd
    done
    echo ')' >>values.scd
    for level in 0 1; do
        compile -w "-O$level" <values.scd
        assert_near "$(leaves '.matrix[3]' -t 4)" "$expected" 1e-9
    done
}

@test "precedence and implied products" {
    assert_values <<'EOF'
14 2 + 3*t
-5 1 - 2 - t
-4 -2^2
0.5 2^-1
2 2^+1
64 2^3^2
2 1/2t
10 2(t+1)
32 2t^2
15 (t+1)(t-1)
-8 2 * -t
4 --+T
2 -t % 3
1 sin(90dgr)
-2 2COS(Pi)
40 1e1t
2 1/pi(2)pi^2/pi
-36 -pi(3)^2 t/pi
18 1^pi(3)^2*2
9 2^-pi(3)^2 * 2^pi
4.5 1/t(3)^2*2
EOF
}

@test "every function" {
    assert_values <<'EOF'
1 tan(pi/t)
1 tg(pi/t)
30 asin(2/t)/dgr
30 arcsin(0.5)/dgr
60 acos(2/t)/dgr
60 arccos(0.5)/dgr
180 (atan(1) + arctan(1) + atg(1) + arctg(1))/dgr
135 atan(t, -t)/dgr
-90 atan2(-1, 0)/dgr
4 ln(exp(t))
1 log(2.718281828459045)
2 sqrt(t)
4 abs(-t)
-2 floor(-t/3)
2 ceil(t/3)
3 round(2.5)
-1 sign(-t)
3 min(t, 3)
4 max(t, 3)
64 pow(t, 3)
1 mod(t, 3)
2 clamp(t, 1, 2)
12.5 mix(10, 20, 1/t)
1 step(4, t)
0.5 smoothstep(0, 8, t)
EOF
}

@test "an expression may hold comments and line breaks" {
    one_instance $'(T {1 + # a "brace" }\n t} 0)' | compile
    assert_equal "$(leaves '.matrix[3]' -t 2)" 3
}

@test "constants are folded, equal expressions shared, and like ones given one program" {
    one_instance '(T {2*3*t} {6*t}) (S {7*t} {1+1})' | compile
    assert_equal "$(section code u1) / $(section operands f8)" '0 1 4 / 6 7'
    scenec -O0 scene.txt -o scene.bin
    assert_equal "$(section operands f8)" '2 3 6 7 1 1'
}

@test "each slip gives one error, in the author's words" {
    while IFS='|' read -r expression code words; do
        one_instance "(R {$expression})" | expect "2:$code status 1"
        said "$words"
    done <<'EOF'
|syntax|is empty
t +|syntax|a value after '+'
t * * 2|syntax|expected a value, found '*'
2 3|syntax|side by side
1,5|syntax|as in 1.5
t**2|syntax|'^'
t ? 1|syntax|'?' cannot stand
1.2.3|bad-number|'1.2.3'
sin(t|unclosed|to close this '('
(t))|unopened|closes nothing
sine(t)|unknown-symbol|did you mean 'sin'
90deg|unknown-symbol|dgr
90dg|unknown-symbol|did you mean 'dgr'
min(t)|bad-call|min takes 2 arguments, found 1
atan(1,2,3)|bad-call|1 or 2 arguments, found 3
sin()|bad-call|found 0
sqrt(-1)|not-finite|undefined
1e999 * t|not-finite|too large
EOF
}

@test "three mistakes in one expression give three errors" {
    one_instance '(R {x + sin(t, 1) + (2 * * t) - 1})' | expect '2:unknown-symbol 2:bad-call 2:syntax status 1'
}

@test "--frames says where --check evaluates" {
    one_instance '(R {sqrt(150 - t)})' >late.scd
    expect 'status 0' <late.scd
    expect '2:not-finite-at status 0' --frames 100:200 <late.scd
    said 'is undefined at t = 151'
}

@test "--check finds the frame at which an axis is zero" {
    one_instance '(R 30 0 0 {t-3})' | expect '2:not-finite-at status 0'
    said 'at t = 3'
    one_instance '(R 30 1 0 {t-3})' | expect 'status 0'
}
