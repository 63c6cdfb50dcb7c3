# A koi pond from above: a flat scene, four levels deep (pond, school, koi, fin).
# 3.6dgr*t is one turn in 100 frames, so the animation loops. Press b to hide the level boxes.

(Include disc "shapes/disc.obj")
(Include square "shapes/square.obj")
(Include pebble "shapes/pebble.obj")
(Include pad "shapes/pad.obj")
(Include veins "shapes/veins.obj")
(Include petals "shapes/petals.obj")
(Include blade "shapes/blade.obj")
(Include fin "shapes/fin.obj")
(Include tail "shapes/tail.obj")
(Include body "shapes/koi-right.obj" (morph "shapes/koi-left.obj" {0.65 + 0.35sin(10.8dgr*t)}))

# What is written later is painted over what is written earlier.
(G pond
    (I water water)
    (I shadows school_shadows (R {0.72t}) (T 0.5 -0.8) (color 0.02 0.17 0.23))
    (I minnows minnows (R {-1.2t}) (color 0.42 0.72 0.72))
    (I school school (R {0.72t}) (color 0.98 0.42 0.1))
    (I pair pair (R {1.8t}) (color 0.86 0.14 0.12))
    (I ripples ripples (T 11 -10.5) (lod 2))

    # The same food twice: as itself, and as the floating frame round it, which is its box.
    (I food food (R {15 + 5sin(3.6dgr*t)}) (T -14.2 -1.5) (color 0.85 0.66 0.36))
    (I frame food (S 1.5 1.5) (R {15 + 5sin(3.6dgr*t)}) (T -14.2 -1.5) (color 0.95 0.85 0.6) (lod 1))

    (I north_lilies lilies (T -10.5 11) (color 1 0.6 0.75))
    (I south_lilies lilies (S -0.8 0.8) (R 20) (T 1.5 -16.2) (color 1 0.93 0.75))
    (I north_stones stones (R -40) (T 16 15.8))
    (I south_stones stones (R 135) (T -16 -16))

    # The wind skews the reeds: the higher a point, the farther it moves.
    (I east_reeds reeds (Xform 1 {0.12sin(3.6dgr*t) - 0.1} 0  0 1 0  0 0 1) (T 17 -20.5))
    (I west_reeds reeds (S -0.7 0.7) (Xform 1 {0.15sin(3.6dgr*t + 1)} 0  0 1 0  0 0 1) (T -9.5 -20.5))

    # It crosses in the first 60 frames, and has lod 0 for the rest.
    (I dragonfly dragonfly (T {0.85mod(t, 100) - 25} {8 + 1.5sin(7.2dgr*t)}) (R 20)
        (lod {3step(mod(t, 100), 60)})))

(Render pond)

(G water
    (I bank square (S 20 20) (color 0.1 0.2 0.13))
    (I shore pebble (S 21.8 21.8) (R 20) (color 0.3 0.36 0.25))
    (I shallows pebble (S 20.6 20.6) (R 20) (color 0.09 0.42 0.44))
    (I slope pebble (S 18 18) (R 32) (color 0.06 0.34 0.4))
    (I bed pebble (S 15 15) (R 50) (color 0.04 0.27 0.34))
    (I deep pebble (S 8.5 8.5) (R 90) (color 0.03 0.23 0.31)))

# ---- Fish ----

# The patches and the tail have no colour, so they inherit the school's.
(G koi
    (I left_fin fin (R {25 + 18sin(10.8dgr*t)}) (T 1.4 0.65) (color 0.93 0.8 0.7))
    (I right_fin fin (R {25 - 18sin(10.8dgr*t)}) (T 1.4 0.65) (S 1 -1) (color 0.93 0.8 0.7))
    (I tail tail (R {-10 - 24sin(10.8dgr*t - 0.6)}) (T -2.95 {0.21 + 0.49sin(10.8dgr*t)}))
    (I body body (color 1 0.96 0.9))
    (I cap pebble (S 0.55 0.45) (T 2.15 0))
    (I saddle pebble (S 0.95 0.72) (R 15) (T 0.45 0.12))
    (I spot pebble (S 0.55 0.4) (T -1.1 {0.14sin(10.8dgr*t) - 0.05}))
    (I left_eye disc (S 0.12 0.1) (T 2.45 0.56) (color 0.05 0.05 0.1))
    (I right_eye disc (S 0.12 0.1) (T 2.45 -0.56) (color 0.05 0.05 0.1)))

(G silhouette
    (I tail tail (R {-10 - 24sin(10.8dgr*t - 0.6)}) (T -2.95 {0.21 + 0.49sin(10.8dgr*t)}))
    (I body body))

(G school
    (I first koi (T 0 -10.5))
    (I second koi (T 0 -10.5) (R 72))
    (I third koi (T 0 -10.5) (R 144))
    (I fourth koi (T 0 -10.5) (R 216))
    (I fifth koi (T 0 -10.5) (R 288)))

(G school_shadows
    (I first silhouette (T 0 -10.5))
    (I second silhouette (T 0 -10.5) (R 72))
    (I third silhouette (T 0 -10.5) (R 144))
    (I fourth silhouette (T 0 -10.5) (R 216))
    (I fifth silhouette (T 0 -10.5) (R 288)))

(G pair
    (I first koi (S 0.85 0.85) (R 8) (T 0.5 -3.3))
    (I second koi (S 0.85 0.85) (R 8) (T 0.5 -3.3) (R 180)))

(G minnows
    (I first silhouette (S -0.25 0.2) (T 0 -7))
    (I second silhouette (S -0.25 0.2) (T 0 -7) (R 120))
    (I third silhouette (S -0.25 0.2) (T 0 -7) (R 240)))

# ---- On the surface ----

# Each ring widens and fades into the water.
(G ripples
    (I first disc (S {0.2 + 0.04mod(t, 100)} {0.2 + 0.04mod(t, 100)})
        (color {0.8 - 0.007mod(t, 100)} {1 - 0.006mod(t, 100)} {1 - 0.0055mod(t, 100)}))
    (I second disc (S {0.2 + 0.04mod(t + 25, 100)} {0.2 + 0.04mod(t + 25, 100)})
        (color {0.8 - 0.007mod(t + 25, 100)} {1 - 0.006mod(t + 25, 100)} {1 - 0.0055mod(t + 25, 100)}))
    (I third disc (S {0.2 + 0.04mod(t + 50, 100)} {0.2 + 0.04mod(t + 50, 100)})
        (color {0.8 - 0.007mod(t + 50, 100)} {1 - 0.006mod(t + 50, 100)} {1 - 0.0055mod(t + 50, 100)})))

(G food
    (I first disc (S 0.2 0.2) (T -0.8 0.4))
    (I second disc (S 0.2 0.2) (T 0.3 0.8))
    (I third disc (S 0.2 0.2) (T 0.8 -0.3))
    (I fourth disc (S 0.2 0.2) (T -0.2 -0.8)))

(G leaf
    (I rim pad (color 0.13 0.42 0.2))
    (I face pad (S 0.93 0.93) (color 0.3 0.62 0.26))
    (I veins veins (color 0.46 0.74 0.34)))

(G lotus
    (I outer petals)
    (I middle petals (S 0.76 0.76) (R 22.5) (color 1 0.82 0.87))
    (I inner petals (S 0.5 0.5) (color 1 0.97 0.97))
    (I heart disc (S 0.2 0.2) (color 1 0.78 0.15)))

(G lilies
    (I large leaf (S 3.6 3.6) (R {-50 + 5sin(3.6dgr*t)}))
    (I medium leaf (S 2.4 2.4) (R {40 + 8sin(3.6dgr*t + 2)}) (T 5.6 3))
    (I small leaf (S 1.7 1.7) (R {200 + 10sin(3.6dgr*t + 4)}) (T -3.4 -4.6))
    (I flower lotus (S {2.4 + 0.1sin(3.6dgr*t)} {2.4 + 0.1sin(3.6dgr*t)}) (T -0.7 0.8)))

(G dragonfly
    (I left_fore blade (S 2.6 2.6) (R {-12 + 9sin(72dgr*t)}) (color 0.85 0.95 1))
    (I right_fore blade (S 2.6 2.6) (R {192 - 9sin(72dgr*t)}) (color 0.85 0.95 1))
    (I left_hind blade (S 2.6 2.3) (R {18 - 9sin(72dgr*t)}) (color 0.65 0.85 0.95))
    (I right_hind blade (S 2.6 2.3) (R {162 + 9sin(72dgr*t)}) (color 0.65 0.85 0.95))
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
