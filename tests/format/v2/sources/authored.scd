(Scene (frames -3 59) (size 80 40) (background 0 0.5 1) (extent 8) (boxes 1) (samples 2))
(Import kit "parts/kit.scd")
(G sums
    (I below kit.sign (color {t < 2} {t <= 2} {t > 1}))
    (I above kit.sign (color {t >= 3} {t == 2} {t != 2}))
    (I logic kit.sign (color {!t} {t && t - 2} {t - 2 || t}))
    (I parts kit.sign (color {if(t - 2, 1 / (t - 2), 7)} {fract(-t / 8)} {hypot(t + 1, 2t)}))
    (I rands kit.sign (color {rand(t - 1)} {rand(1, t)} {rand(1, t, 3)}))
    (I noises kit.sign (color {noise(0.15t)} {noise(0.3, 0.8t)} {noise(0.3, 0.8t, -2.9)}))
    (I curves kit.sign (color {keys(t, 1, 10, 5, 18, 13, 2)} {ease(t, 1, 10, 5, 18, 13, 2)}
        {spline(t, 1, 10, 5, 18, 13, 2)})))
(G top
    (I sums)
    (For k -1 1 2 (I arm kit.arm (with (reach k)) (opacity {k / 2})))
    (If {t > 2} (I lamp kit.sign (T {1 / (t - 2)} 0))
        (Else (I lamp kit.sign (T 0 -3) (opacity 9)))))
(Render top)
