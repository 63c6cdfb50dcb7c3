#!/usr/bin/env bats
# The traced picture in the scene's window.

load desktop

# Seen from +z, with 15 pixels to the unit. The lamp throws the red square's shadow on the wall, ten
# units to its right, where OpenGL draws none. The square rises by a unit a frame.
write_shadow() {
    compile <<END
(Scene (size 600 600) (samples 1))
(Material matt (kd 1))
(G top (I (Camera (perspective 0) (l -20) (r 20) (b -20) (t 20)) (T 0 0 50))
  (I (Light (type directional) (color 1.4142 1.4142 1.4142)) (R -45 0 1 0))
  (I wall (Rect (size 38) (material matt)) (color ${1:-0 1 0}))
  (I square (Rect (size 4) (material matt)) (T 0 {min(t, 10) - 10} 10) (color 1 0 0)))
(Render top)
END
}

@test "t shows shadows, which follow the frame, the view, picks and reloads" {
    write_shadow
    play top -t 10
    shows 300 300 "$RED" 450 300 "$GREEN"
    press "$SCENE" t
    shows 300 300 "$RED" 450 300 "$BLACK"
    press "$SCENE" space Home
    shows 300 450 "$RED" 450 450 "$BLACK" 450 300 "$GREEN"
    CROP=600x500+0+0 shows_export --trace -t 0
    drag 2 300 300 200 300
    shows 200 450 "$RED" 350 450 "$BLACK"
    write_shadow '0 0 1'
    shows 100 100 "$BLUE" 350 450 "$BLACK"
    eventually is_asleep
    press "$SCENE" t
    shows 350 450 "$BLUE"
}

@test "--trace starts with it on, and follows what is hidden" {
    write_shadow
    play top -t 10 --trace --hide wall --background 0,0,1
    shows 300 300 "$RED" 450 300 "$BLUE"
    click "$SCENE" 300 300
    convert -size 600x600 xc:red unpicked.png
    eventually is_unlike "$SCENE" unpicked.png 20x20+290+290
}

@test "a pick is answered while a slow picture is traced" {
    compile <<'END'
(Scene (samples 64))
(Material glass (ks 0.9) (kt 0.9) (ktn 1.5) (kd 0.2))
(G top (I (Light (type point) (color 1 1 1) (offset 1)) (T 9 9 9))
  (For k 0 124 (I ball (Sphere (radius 0.7) (material glass)) (T {mod(k, 5)} {mod(floor(k/5), 5)} {floor(k/25)}))))
(Render top)
END
    play top --trace --depth 12 --threads 1 --json
    click "$SCENE" 300 300
    eventually grep -q top/ball stdout
    run -1 is_asleep
}
