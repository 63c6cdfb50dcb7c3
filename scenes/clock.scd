# A clock that runs through twelve hours in 24 seconds, from ten past ten.

(Scene (frames 0 719) (background "#16202a") (extent 12))
(Let minutes {mod(t + 610, 720)})

(G hand (params (length 8) (thickness 0.4))
    (I shadow (Line (p 0 -1) (p 0 length) (width thickness))
        (T 0.12 -0.12) (color 0 0 0) (opacity 0.2))
    (I blade (Line (p 0 -1) (p 0 length) (width thickness))))

(G clock
    (I case (Circle (radius 11)) (color "#2f4254"))
    (I hour-so-far (Circle (radius 11) (inner 10.4) (arc 90 {90 - 6mod(minutes, 60)}))
        (color "#f2a541"))
    (I face (Circle (radius 10.4)) (color "#f6f1e7"))
    (For k 0 59
        (Let long {mod(k, 5) == 0})
        (I tick (Rect (size {0.1 + 0.15long} {0.4 + 0.4long}))
            (T 0 {9.7 - 0.2long}) (R {6k}) (color "#2f4254")))
    (For hour 1 12
        (I numeral (Text "{hour}")
            (T {7.6sin(tau hour/12)} {7.6cos(tau hour/12)}) (color "#16202a")))
    (I panel (Rect (size 4.6 1.8) (round 0.5)) (T 0 -3.6) (color "#e3dac7"))
    (I digits
        (Text "{mod(floor(minutes/60) - 1, 12) + 1:0}:{floor(mod(minutes, 60)/10):0}{floor(mod(minutes, 10)):0}"
            (size 1.2))
        (T 0 -3.6) (color "#2f4254"))
    (I hours hand (with (length 5.2) (thickness 0.7)) (R {-minutes/2}) (color "#16202a"))
    (I minutes hand (R {-6minutes}) (color "#d1495b"))
    (I pin (Circle (radius 0.5)) (color "#f2a541")))

(Render clock)
