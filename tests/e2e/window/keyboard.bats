#!/usr/bin/env bats
# Keys under other layouts. They are pressed by place, with X's codes for a US keyboard's letters.

load desktop
load elements

Q=24 P=33 A=38 X=53 B=56 N=57 CONTROL=37 SHIFT=50 END=115 DOWN=116 TWO=11

# play_in LAYOUT [OPTION...]
play_in() {
    setxkbmap "$1"
    write_pair | compile
    play pair "${@:2}"
}

# The key toggles the boxes, with Shift too.
assert_is_b() {
    press "$SCENE" "$1"
    shows_export --no-boxes
    press "$SCENE" "$SHIFT+$1"
    shows_export --boxes
}

assert_is_q() {
    press "$SCENE" "$1"
    ends_with 0
}

@test "under a Russian layout, letters act as on a US keyboard, in both windows" {
    play_in ru
    assert_is_b "$B"
    press "$SCENE" "$P"
    open_elements
    press "$ELEMENTS" "$DOWN" "$END" "$X"
    shows 300 300 "$RED" 400 300 "$BLACK"
    assert_is_q "$Q"
}

@test "under a Greek layout too, where the Q key types a semicolon" {
    play_in gr
    assert_is_b "$B"
    assert_is_q "$Q"
}

@test "a change of layout while the window is open is followed" {
    play_in us
    setxkbmap ru
    assert_is_b "$B"
    setxkbmap 'us(dvorak)'
    assert_is_q "$X"
}

@test "on AZERTY the keys follow their letters" {
    play_in fr --size 32x32
    press "$SCENE" "$Q"
    said 'wrote 100 frames'
    assert_is_q "$A"
}

@test "on Dvorak they do too, and the apostrophe on the Q key does not quit" {
    play_in 'us(dvorak)'
    press "$SCENE" "$Q"
    CROP=600x500+0+0 assert_is_b "$N"
    assert_is_q "$X"
}

# Typed after the field's text and not over it, the digit would give 22.
@test "Ctrl+A selects a field's text under each layout" {
    write_shelf | compile
    play Shelf
    open_elements
    edit 1 left
    local layout a two
    for layout in "ru $A $TWO" "gr $A $TWO" "fr $Q $SHIFT+$TWO"; do
        read -r layout a two <<<"$layout"
        setxkbmap "$layout"
        press "$DIALOG" "$CONTROL+$a" "$two"
        shows 240 150 "$RED"
        press "$DIALOG" "$two"
        shows 240 150 "$BLACK"
    done
}
