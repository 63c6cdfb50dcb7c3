# A koi pond from above: a flat scene, four levels deep (pond, school, koi, fin).
# Press b for the level boxes.

(Scene (frames 0 99))

# One turn in 100 frames, so the animation loops.
(Let turn {tau t/100})
(Let stroke {sin(3turn)})

(Include disc "shapes/disc.obj")
(Include pebble "shapes/pebble.obj")
(Include pad "shapes/pad.obj")
(Include petals "shapes/petals.obj")
(Include blade "shapes/blade.obj")
(Include fin "shapes/fin.obj")
(Include body "shapes/koi-right.obj" (morph "shapes/koi-left.obj" {0.65 + 0.35stroke}))

# What is written later is painted over what is written earlier.
(G pond
    (I water)
    (I shadows school (with (plain 1)) (R {0.72t}) (T 0.5 -0.8) (color 0.02 0.17 0.23))
    (For k 0 2
        (I minnow koi (with (plain 1))
            (S -0.25 0.2) (T 0 -7) (R {120k - 1.2t}) (color 0.42 0.72 0.72)))
    (I school (R {0.72t}) (color 0.98 0.42 0.1))
    (For k 0 1 (I pair koi (S 0.85) (R 8) (T 0.5 -3.3) (R {180k + 1.8t}) (color 0.86 0.14 0.12)))
    (For k 0 2 (I ripple (time {mod(t + 25k, 100)}) (T 11 -10.5) (lod 2)))

    # The same food twice: as itself, and as the floating frame round it, which is its box.
    (Let drift {15 + 5sin(turn)})
    (I food (R drift) (T -14.2 -1.5) (color 0.85 0.66 0.36))
    (I frame food (S 1.5) (R drift) (T -14.2 -1.5) (color 0.95 0.85 0.6) (lod 1))

    (I north_lilies lilies (T -10.5 11) (color 1 0.6 0.75))
    (I south_lilies lilies (S -0.8 0.8) (R 20) (T 1.5 -16.2) (color 1 0.93 0.75))
    (I north_stones stones (R -40) (T 16 15.8))
    (I south_stones stones (R 135) (T -16 -16))

    # The wind skews the reeds: the higher a point, the farther it moves.
    (I east_reeds reeds (Xform 1 {0.12sin(turn) - 0.1} 0  0 1 0  0 0 1) (T 17 -20.5))
    (I west_reeds reeds (S -0.7 0.7) (Xform 1 {0.15sin(turn + 1)} 0  0 1 0  0 0 1) (T -9.5 -20.5))

    # It crosses in the first 60 frames, and has lod 0 for the rest.
    (Let flight {mod(t, 100)})
    (I dragonfly (T {0.85flight - 25} {8 + 1.5sin(2turn)}) (R 20) (lod {if(flight <= 60, 3, 0)})))

(Render pond)

(G water
    (I bank (Include "shapes/square.obj") (S 20) (color 0.1 0.2 0.13))
    (I shore pebble (S 21.8) (R 20) (color 0.3 0.36 0.25))
    (I shallows pebble (S 20.6) (R 20) (color 0.09 0.42 0.44))
    (I slope pebble (S 18) (R 32) (color 0.06 0.34 0.4))
    (I bed pebble (S 15) (R 50) (color 0.04 0.27 0.34))
    (I deep pebble (S 8.5) (R 90) (color 0.03 0.23 0.31)))

# ---- Fish ----

(G school (params (plain 0)) (For k 0 4 (I koi (with (plain plain)) (T 0 -10.5) (R {72k}))))

# The patches and the tail have no colour, so they inherit the school's. A plain koi is a silhouette.
(G koi (params (plain 0))
    (If {!plain}
        (For side 1 -1 -2
            (I fin (R {25 + 18side stroke}) (T 1.4 0.65) (S 1 side) (color 0.93 0.8 0.7))))
    (I tail (Include "shapes/tail.obj")
        (R {-10 - 24sin(3turn - 0.6)}) (T -2.95 {0.21 + 0.49stroke}))
    (If plain
        (I body)
        (Else
            (I body (color 1 0.96 0.9))
            (I cap pebble (S 0.55 0.45) (T 2.15 0))
            (I saddle pebble (S 0.95 0.72) (R 15) (T 0.45 0.12))
            (I spot pebble (S 0.55 0.4) (T -1.1 {0.14stroke - 0.05}))
            (For side 1 -1 -2
                (I eye disc (S 0.12 0.1) (T 2.45 {0.56side}) (color 0.05 0.05 0.1))))))

# ---- On the surface ----

# A ring widens and fades into the water. Here t is its age.
(G ripple (I ring disc (S {0.2 + 0.04t}) (color {0.8 - 0.007t} {1 - 0.006t} {1 - 0.0055t})))

(G food
    (I disc (S 0.2) (T -0.8 0.4))
    (I disc (S 0.2) (T 0.3 0.8))
    (I disc (S 0.2) (T 0.8 -0.3))
    (I disc (S 0.2) (T -0.2 -0.8)))

(G leaf
    (I rim pad (color 0.13 0.42 0.2))
    (I face pad (S 0.93) (color 0.3 0.62 0.26))
    (I veins (Include "shapes/veins.obj") (color 0.46 0.74 0.34)))

(G lotus
    (I outer petals)
    (I middle petals (S 0.76) (R 22.5) (color 1 0.82 0.87))
    (I inner petals (S 0.5) (color 1 0.97 0.97))
    (I heart disc (S 0.2) (color 1 0.78 0.15)))

(G lilies
    (I large leaf (S 3.6) (R {-50 + 5sin(turn)}))
    (I medium leaf (S 2.4) (R {40 + 8sin(turn + 2)}) (T 5.6 3))
    (I small leaf (S 1.7) (R {200 + 10sin(turn + 4)}) (T -3.4 -4.6))
    (I lotus (S {2.4 + 0.1sin(turn)}) (T -0.7 0.8)))

(G dragonfly
    (Let beat {9sin(20turn)})
    (For side 1 -1 -2 (I fore blade (S 2.6) (R {beat - 12}) (S 1 side) (color 0.85 0.95 1)))
    (For side 1 -1 -2 (I hind blade (S 2.6 2.3) (R {18 - beat}) (S 1 side) (color 0.65 0.85 0.95)))
    (I body blade (S 2.2 4) (R 90) (T 0.8 0) (color 0.2 0.6 1))
    (I head disc (S 0.3 0.36) (T 0.8 0) (color 0.1 0.3 0.8)))

# ---- On the bank ----

(G stone
    (I side pebble (color 0.3 0.33 0.35))
    (I top pebble (S 0.82 0.78) (T -0.06 0.12) (color 0.5 0.53 0.53)))

(G stones
    (I large stone (S 3.6 2.7))
    (I medium stone (S 2.2 1.7) (R 30) (T -5.2 -0.4))
    (I small stone (S 1.7 1.4) (R -20) (T 4.9 -0.9)))

(G reeds
    (I far_left blade (S 5 9) (R 24) (color 0.25 0.48 0.2))
    (I far_right blade (S 5 10) (R -17) (color 0.25 0.48 0.2))
    (I left blade (S 5 12) (R 11) (color 0.42 0.64 0.25))
    (I right blade (S 5 14) (R -5) (color 0.56 0.74 0.3)))
