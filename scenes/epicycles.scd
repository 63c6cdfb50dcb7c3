# Six circles, each riding on the last, draw a star: the first terms of its Fourier series.

(Scene (frames 0 299) (background "#101820") (extent 13))
(Let (turns k) {2 + 5if(mod(k, 2), -(k + 1)/2, k/2)}) # 2, -3, 7, -8, 12, -13
(Let (reach k) {26/turns(k)^2})
(Let (term k s phase) {reach(k) cos(tau turns(k) s - phase)})
(Let (sum s phase)
    {term(0, s, phase) + term(1, s, phase) + term(2, s, phase) + term(3, s, phase)
     + term(4, s, phase) + term(5, s, phase)})

(G wheel (params (k 0))
    (Let x {term(k, t/300, 0)})
    (Let y {term(k, t/300, pi/2)})
    (If {k < 6}
        (I rim (Circle (radius {reach(k) + 0.03}) (inner {reach(k) - 0.03}))
            (color "#5fb0ff") (opacity 0.5))
        (I arm (Line (p 0 0) (p x y) (width 0.1) (arrow)))
        (I next wheel (with (k {k + 1})) (T x y))
        (Else (I pen (Circle (radius 0.22)) (color "#ff5a7a")))))

(G drawing
    (I outline (Line (For i 1 300 (p {sum(i/300, 0)} {sum(i/300, pi/2)})) (closed) (width 0.05))
        (opacity 0.2))
    (I ink
        (Line
            (For i 0 300 (If {i <= mod(t, 300)} (p {sum(i/300, 0)} {sum(i/300, pi/2)})))
            (width 0.25))
        (color "#ffc857"))
    (I wheel))

(G upright (I drawing (R 90) (T 0 -0.6)))
(Render upright)
