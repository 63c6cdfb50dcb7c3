# Prints the example of one shape in docs/shapes.md, as a whole scene: awk -v shape=rect.
/^## / { inside = tolower($2) == shape }
inside && /^```/ { copying = !copying; next }
copying { example = example $0 "\n" }
END {
    if (shape ~ /^(box|cylinder|torus|patch)$/) {
        example = example "(I (Camera (fov 25)) (lookat 6 7 10  0 0 0))\n"
    }
    print "(Scene (size 150 150) (extent 3) (background \"#101820\") (samples 4))"
    print "(G example\n" example ")"
    print "(G top (I example (color \"#f2a541\")))\n(Render top)"
}
