#!/usr/bin/env bats
# glTF, and OBJ with its materials. The tests are in tests/readers, since they write binary files.

load compiler

reader_test() {
    python3 -B "$ROOT/tests/readers/$1_test.py" "${@:2}"
}

@test "glTF's accessors, modes, nodes, morphs and skins" {
    reader_test gltf Geometry
}

@test "glTF's materials, as records and as pixels" {
    reader_test gltf Materials Pixels
}

@test "glTF's containers, and the files that it names" {
    reader_test gltf Files
}

@test "a glTF file that is cut short, or lies, gets one error" {
    reader_test gltf Faults
}

@test "MTL files, as records and as pixels" {
    reader_test obj Materials Pixels
}

@test "an OBJ's vertex colours, smoothing groups, points and face numbers" {
    reader_test obj Geometry
}
