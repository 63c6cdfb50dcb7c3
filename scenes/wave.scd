# A ripple through 169 balls. The README opens with this scene.

(Scene (frames 0 49) (background "#101820"))
(G wave
    (I (Camera (fov 40)) (lookat 12 19 17  0 -1 0))
    (For x -6 6
        (For z -6 6
            (Let y {cos(hypot(x, z) - tau t/50)})
            (I ball (Sphere (radius 0.48)) (T x y z) (hsv {0.6 - y/8} 0.7 1)))))
(Render wave)
