#!/usr/bin/env bats
# The language server, over its protocol. The tests are in tests/lsp.

load ../common

server_test() {
    python3 -B "$ROOT/tests/lsp/$1_test.py" "${@:2}"
}

@test "start-up, cancelling and shutdown" {
    server_test protocol Life
}

@test "malformed messages, and edits in UTF-16" {
    server_test protocol Messages
}

@test "runaway loops, dying workers and thousands of edits" {
    server_test protocol Endurance
}

@test "diagnostics and quick fixes" {
    server_test features Diagnostics
}

@test "definition, references and rename" {
    server_test features Names
}

@test "hover, signatures and completion" {
    server_test features Hover Completion
}

@test "symbols, colours and formatting" {
    server_test features Documents
}
