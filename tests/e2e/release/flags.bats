#!/usr/bin/env bats
# A long option may be cut to any start that no other had in 1.0.0, whatever has been added since.

load ../common

# outcome COMMAND...
outcome() {
    "$@" 2>&1 || echo "status $?"
}

# keeps_abbreviations PROGRAM COUNT NAME...: the names are all the long options of 1.0.0, which have
# so many abbreviations. What follows each tells most options apart, by how they refuse it.
keeps_abbreviations() {
    local names=" ${*:3}" name size short expected count=0
    for name in "${@:3}"; do
        expected=$(outcome "$1" "--$name" '?' missing)
        [[ $expected != *'unknown option'* ]]
        for ((size = 1; size < ${#name}; size++)); do
            short=${name:0:size}
            [[ $names != *" $short"*" $short"* ]] || continue
            assert_equal "--$short: $(outcome "$1" "--$short" '?' missing)" "--$short: $expected"
            count=$((count + 1))
        done
    done
    assert_equal "$count" "$2"
}

@test "scenec takes every abbreviation that 1.0.0 took" {
    keeps_abbreviations scenec 66 check dump help version watch output lenient view \
        light-numbers frames max-errors diagnostics color
}

@test "sceneplay takes every abbreviation that 1.0.0 took" {
    keeps_abbreviations sceneplay 81 output time frames fit boxes no-boxes panel no-panel exact \
        json pick size background samples orbit max-nodes hide set jiggle list info help version
    compile <<<'(Sphere s) (G g (I i s)) (Render g)'
    assert_equal "$(sceneplay scene.bin --l --t 3)" "$(sceneplay scene.bin --list)"
}
