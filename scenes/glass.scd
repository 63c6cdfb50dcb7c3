# Glass and mirrors, for `sceneplay --trace`.

(Scene (frames 0 99) (size 800 500) (background "#a9c7e8"))
(Material glass (kd 0.02) (ks 0.8) (ksp 200) (kr 0.08) (kt 0.92) (ktn 1.5))
(Material mirror (ka 0.05) (kd 0.1) (ks 0.8) (ksp 150))
(Material gold (color "#ffc050") (ka 0.2) (kd 0.4) (ks 0.6) (ksp 60) (ksm 1))
(Material paint (ka 0.4) (kd 0.7) (ks 0.3) (ksp 80) (kr 0.08))

(G still-life
    (I (Camera (fov 26)) (lookat 2 6 16  0 1.3 0))
    (I sky (Light (color 0.9 0.95 1)))
    (I lamp (Light (type point) (color 1 0.95 0.85) (offset 0.4)) (T -8 14 9))
    (For i -12 12
        (For j -16 5
            (I tile (Rect (material paint))
                (R -90 1 0 0) (T {2i} 0 {2j})
                (hsv 0.6 {0.1 + 0.3mod(i + j, 2)} {0.95 - 0.6mod(i + j, 2)}))))
    (I ball (Sphere (radius 1.5) (material glass)) (T 0.3 1.5 2.2))
    (I mirror (Sphere (radius 2) (material mirror)) (T -3.2 2 -1.5))
    (I ring (Torus (radius 1.4 0.45) (material gold))
        (R 90 1 0 0) (R {-30 + 1.8t} 0 1 0) (T 3.7 1.85 -1))
    (For k 0 8
        (I bead (Sphere (radius 0.35) (material paint))
            (T 2.5 0.35 0) (R {40k + 3.6t} 0 1 0) (T 0.3 0 2.2) (hsv {k/9} 0.85 1))))

(Render still-life)
