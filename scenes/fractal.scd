# A tree in the wind, with over a billion leaves. Each level holds two smaller copies of the next,
# and a group is compiled once for each set of arguments, so the file takes a few kilobytes.

(Scene (frames 0 99) (background 0.06 0.07 0.17))

(Include blade "shapes/blade.obj")
(Include disc "shapes/disc.obj")

# The picture is made of layers, seen straight on and evenly lit.
(G night
    (I eye (Camera (perspective 0) (l -20) (r 20) (b -20) (t 20)) (T 0 0 20))
    (I even (Light (type ambient) (color 1 1 1)))
    (I halo disc (S 8) (T 13 14 -4) (color 0.09 0.1 0.23))
    (I glow disc (S 5) (T 13 14 -3) (color 0.14 0.15 0.31))
    (I moon disc (S 2.8) (T 13 14 -2) (color 0.98 0.95 0.82))
    (I far_hill disc (S 30 9) (T 16 -20.5 -1) (color 0.09 0.13 0.24))
    (I tree bough (S 9.4 9.4) (T 0.6 -16.8))
    (I near_hill disc (S 34 8) (T -3 -24.3 5) (color 0.04 0.08 0.13)))

(Render night)

# A bough of level n leans to the left and the right by turns, and its blossom is one of three pinks.
(G bough (params (n 0) (pale 0.62))
    (Let odd {n % 2})
    (Let sway {min(1.5 + 0.7n, 6) sin(tau t/100 - n/2)})
    (Let blue {0.37 + 0.615pale})
    (If {n < 10}
        (If {n < 7}
            (I wood (Include "shapes/branch.obj")
                (color {0.36 + 0.045n} {0.24 + 0.02n} {0.24 + 0.03n}))
            (Else (I petal blade (S 4.5 1.7) (color 1 pale blue))))
        (If {n >= 1 && n <= 3}
            (I sprig bough (with (n {n + 3}))
                (S 0.36 0.36) (R {if(odd, 50, -55) + sway}) (T 0 0.6 0.037)))
        (I left bough (with (n {n + 1}) (pale {if(n == 3, 0.5, pale)}))
            (S {0.74 - odd/10} {0.74 - odd/10}) (R {if(odd, 36, 24) + sway}) (T 0 1 0.01))
        (I right bough (with (n {n + 1}) (pale {if(n == 4, 0.86, pale)}))
            (S {0.64 + odd/10} {0.64 + odd/10}) (R {if(odd, -21, -38) + sway}) (T 0 1 0.023))
        (Else (I spray (color 1 pale blue)))))

# The player draws a spray's twigs as dots until the view is close enough.
(G spray (params (depth 20))
    (If {depth > 0}
        (For side 1 -1 -2
            (I twig spray (with (depth {depth - 1})) (S 0.55 0.55) (R {45side}) (T 0 1)))
        (Else (I blade))))
