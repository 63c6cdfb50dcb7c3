# A crowd of robots on the march, each out of step with the next. The floor slides back under them.

(Scene (frames 0 99) (size 960 600) (background "#101820"))
(Import figure "robot.scd")

(G crowd
    (I eye (Camera (fov 25)) (lookat -15 15 34  1 1.2 0))
    (I lights figure.lights)
    (For row -2 2
        (For col -2 2
            (I robot figure.robot (with (waves {rand(row, col) < 0.25}))
                (time {t + 9col + 14row}) (T {4col} 0 {4row}) (hsv {rand(col, row, 1)} 0.8 1))))
    (For i -6 6
        (For j 0 11
            (Let z {mod(3j - 0.12t, 36) - 18})
            (I tile (Include "shapes/square.obj")
                (S 1.45) (R -90 1 0 0) (T {3i} 0 z) (hsv 0.6 0.4 {0.4 + 0.15mod(i + j, 2)})
                (opacity {3 - hypot(3i, z)/6})))))
(Render crowd)
