# A pendulum wave. Each swings once more in the loop than the last, so they part and come together again.

(Scene (frames 0 899) (background "#101820") (extent 17))
(Let count 18)

(G pendulum (params (swings 16))
    (Let length {28 (16/swings)^2})
    (Let (angle frame) {32cos(tau swings frame/900)})
    (I string (Line (p 0 0) (p 0 -length) (width 0.07)) (R {angle(t)}) (opacity 0.45))
    (For ago 4 0 -1
        (I bob (Circle (radius {0.75 - 0.1ago}))
            (T 0 -length) (R {angle(t - 0.6ago)}) (opacity {0.45^ago}))))

(G wave
    (For k 0 {count - 1} (I p pendulum (with (swings {16 + k})) (T 0 14.5) (hsv {k/count} 0.65 1)))
    (I beam (Rect (size 8 0.6) (round 0.3)) (T 0 14.5) (color "#8394a5")))

(Render wave)
