#!/usr/bin/env bats

load language

# tests/language/compare.py takes any range of seeds, for a longer search.
@test "random programs give the leaves that a direct interpreter gives, with and without -O0" {
    python3 -B "$ROOT/tests/language/compare.py" 1 20
}
