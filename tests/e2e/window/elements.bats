#!/usr/bin/env bats
# The element window and its dialogs. The shelf's rows are:
#   0 shelf, 1 left, 2 brick, 3 right, 4 leaf, 5 middle, 6 ball, 7 wall, 8 glow

load desktop
load elements

play_shelf() {
    write_shelf | compile
    play Shelf "$@"
    open_elements
}

@test "unticking hides an element and all below it, in both windows" {
    play_shelf --json
    checkbox_is on 1 1 on 2 2
    tick 1 1
    shows 100 150 "$BLACK" 300 150 "$GREEN"
    checkbox_is off 1 1 shaded 2 2 on 3 1
    click "$SCENE" 100 150
    click "$SCENE" 300 150
    printed shelf/right/leaf

    tick 1 1
    shows 100 150 "$RED"
    checkbox_is on 1 1 on 2 2
}

@test "--hide starts an element unticked, and it can be ticked" {
    play_shelf --hide ball
    checkbox_is off 6 2
    shows 200 150 "$WHITE"
    tick 6 2
    shows 200 150 "$BLUE"
}

@test "p opens and closes the element window, from either window" {
    write_pair | compile
    play pair
    press "$SCENE" p
    open_elements
    tick 2 1
    shows 300 300 "$RED" 400 300 "$BLACK"
    press "$ELEMENTS" p
    eventually is_gone Elements
    press "$SCENE" p
    open_elements
    checkbox_is on 1 1 off 2 1
}

@test "a branch folds, and a pick unfolds it and selects the row" {
    play_shelf
    fold 1 1
    tick 2 1 # now "right"
    shows 300 150 "$BLACK"
    click "$SCENE" 100 150
    is_selected 2
    checkbox_is on 2 2 off 3 1
}

# A row's button is lit while it jiggles. A click is repeated, in case a whole swing is missed.
both_swing() {
    jiggle 1
    jiggle 2
    is_unlike "$SCENE" expected.png 60x260+110+170 &&
        (($(differences shot.ppm expected.png 60x260+430+170) > 0)) &&
        shows_now "$ELEMENTS" 290 "$(row_y 1)" '72 140 240'
}

@test "two elements jiggle at once while paused, and come to rest where they were" {
    write_pair | compile
    play pair --panel --no-boxes
    open_elements
    shows_export --no-boxes
    press "$SCENE" space
    eventually both_swing
    eventually is_asleep
    is_like "$SCENE" expected.png 600x550+0+0
    run ! shows_now "$ELEMENTS" 290 "$(row_y 1)" '72 140 240'
}

@test "two dialogs are open at once, and the scene follows each keystroke" {
    play_shelf
    edit 1 left
    local left=$DIALOG
    edit 3 right
    local right=$DIALOG
    is_ticked "$left" 1

    fill "$left" 1 1 2
    shows 100 110 "$RED" 100 150 "$BLACK"
    fill "$right" 1 1 -3
    shows 100 110 "$RED" 300 210 "$GREEN" 300 150 "$BLACK"
    enter "$left" .
    enter "$left" 9
    shows 100 85 "$RED" 100 110 "$BLACK" 300 210 "$GREEN"
    shows_export --set 'left=translate -5 2.9 0' --set 'right=translate 5 -3 0'
}

@test "a half-typed number leaves the last good one in force" {
    play_shelf
    edit 1 left
    local text
    for text in - 'e' '.' 'nan' '--1'; do
        press "$DIALOG" ctrl+a
        enter "$DIALOG" "$text"
        eventually shows_now "$DIALOG" 150 84 '255 128 116' # the field's border
        shows_now "$SCENE" 100 150 "$RED"
    done
    press "$DIALOG" ctrl+a
    enter "$DIALOG" -8e
    shows 40 150 "$RED" 100 150 "$BLACK"
}

@test "a dialog changes the kind of transformation, reverts, and closes with Esc" {
    play_shelf
    edit 5 middle
    is_ticked "$DIALOG" 2
    click "$DIALOG" 23 "$(dialog_y 0)"
    is_ticked "$DIALOG" 0
    shows 205 150 "$BLUE" 215 150 "$WHITE"
    fill "$DIALOG" 1 1 5
    is_ticked "$DIALOG" 1
    shows 200 50 "$BLUE" 200 150 "$WHITE"

    click "$DIALOG" 352 303 # Revert
    is_ticked "$DIALOG" 2
    shows 215 150 "$BLUE"
    press "$DIALOG" Escape
    eventually is_gone 'Edit middle'
}

@test "in SCD a dialog starts at identity, and acts after the instance's own transforms" {
    write_pair | compile
    play pair --panel --no-boxes
    open_elements
    edit 2 over
    is_ticked "$DIALOG" 0
    fill "$DIALOG" 6 0 90
    shows 300 160 "$GREEN" 400 300 "$BLACK"
}

@test "a list of 100,000 rows scrolls to its end, and to a pick" {
    awk 'BEGIN {
        print "(Include s \"square.obj\") (G crowd (I first s (T 10 0) (color 1 0 0))"
        for (i = 2; i < 100000; i++) print "(I n" i " s (T 100 100))"
        print "(I last s (color 0 1 0))) (Render crowd)"
    }' | compile
    play crowd --panel --no-boxes
    open_elements
    shows 300 300 "$GREEN" 450 300 "$RED"
    press "$ELEMENTS" Down End x
    shows 300 300 "$BLACK" 450 300 "$RED"
    checkbox_is on 21 1 off 22 1
    click "$SCENE" 450 300
    is_selected 1
}

@test "a graph of a billion leaves is listed, and a pick reveals a row deep in it" {
    {
        echo '(Include g0 "square.obj")'
        for level in {1..30}; do
            echo "(G g$level (I near g$((level - 1))) (I far g$((level - 1)) (T $((40 << level)) 0)))"
        done
        echo '(Render g30)'
    } | compile
    play g30 --panel --no-boxes --json
    open_elements
    shows 300 300 "$WHITE"
    click "$SCENE" 300 300
    printed "g30$(printf '/near%.0s' {1..30})"
    is_selected 11
    press "$ELEMENTS" x
    shows 300 300 "$BLACK"
}
