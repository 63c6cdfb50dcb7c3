# Where things lie in the element window and in an edit dialog.

open_elements() {
    eventually window Elements
    ELEMENTS=$(window Elements)
}

row_y() {
    echo $((18 + 24 * $1))
}

# fold ROW DEPTH
fold() {
    click "$ELEMENTS" $((14 + 16 * $2)) "$(row_y "$1")"
}

# tick ROW DEPTH
tick() {
    click "$ELEMENTS" $((35 + 16 * $2)) "$(row_y "$1")"
}

# checkbox_is on|off|shaded ROW DEPTH [on|off|shaded ROW DEPTH]...
checkbox_is() {
    local -A fills=([on]='72 140 240' [off]='22 24 28' [shaded]='70 77 90')
    local checks=()
    while (($# > 0)); do
        checks+=($((32 + 16 * $3)) $(($(row_y "$2") - 4)) "${fills[$1]}")
        shift 3
    done
    eventually shows_now "$ELEMENTS" "${checks[@]}"
}

# is_selected ROW: counted from the first that shows.
is_selected() {
    eventually shows_now "$ELEMENTS" 1 "$(row_y "$1")" '40 62 96'
}

jiggle() {
    click "$ELEMENTS" 312 "$(row_y "$1")"
}

# edit ROW NAME: opens the dialog, and sets DIALOG to it.
edit() {
    click "$ELEMENTS" 363 "$(row_y "$1")"
    eventually has_focus "Edit $2"
    DIALOG=$(window "Edit $2")
    export DIALOG
}

# A dialog's rows are identity, translate, scale, rotate, rotateX, rotateY and rotateZ.
dialog_y() {
    echo $((65 + 32 * $1))
}

# fill DIALOG ROW COLUMN TEXT
fill() {
    click "$1" $((150 + 88 * $3)) "$(dialog_y "$2")"
    enter "$1" "$4"
}

# is_ticked DIALOG ROW: and no other row is.
is_ticked() {
    local row checks=()
    for row in {0..6}; do
        checks+=(20 $(($(dialog_y "$row") - 4)))
        if ((row == $2)); then checks+=('72 140 240'); else checks+=('22 24 28'); fi
    done
    eventually shows_now "$1" "${checks[@]}"
}
