# make deps-fuzz fuzz     each target for FUZZ_SECONDS; -j runs several at once
# make fuzz-obj           one of them
#
# Corpora grow, and findings are kept, under $(BUILD)/fuzz.

FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_TARGETS := fuzz-scd fuzz-cs4451 fuzz-obj fuzz-binary
FUZZ_TARGETS += fuzz-stl fuzz-ply fuzz-mtl fuzz-gltf
FUZZ_TARGETS += fuzz-formatter fuzz-lsp

.PHONY: deps-fuzz fuzz fuzzers $(FUZZ_TARGETS)
deps-fuzz:
	$(call install_packages,$(PACKAGES) clang libclang-rt-dev)

fuzz: $(FUZZ_TARGETS)

fuzzers:
	$(MAKE) BUILD=$(FUZZ) CC=clang CFLAGS='-O1 -g' SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link' \
	    $(FUZZ)/stl_fuzzer $(FUZZ)/ply_fuzzer $(FUZZ)/mtl_fuzzer $(FUZZ)/gltf_fuzzer \
	    $(FUZZ)/lsp_fuzzer \
	    $(FUZZ)/formatter_fuzzer $(FUZZ)/scene_fuzzer $(FUZZ)/obj_fuzzer $(FUZZ)/binary_fuzzer

$(BUILD)/%_fuzzer: $(BUILD)/objects/tests/fuzz/%_fuzzer.o $(BUILD)/objects/tests/fuzz/fuzz.o \
    $(addprefix $(BUILD)/objects/tests/support/,exercise.o fixture.o in_memory.o) $(COMPILER) $(CORE)
	$(LINK) -fsanitize=fuzzer $^ $(COMPILER_LIBS) $(CORE_LIBS) -o $@

fuzz-scd fuzz-cs4451: FUZZER = scene_fuzzer -dict=tests/fuzz/words.dict
fuzz-obj: FUZZER = obj_fuzzer -dict=tests/fuzz/words.dict
fuzz-binary: FUZZER = binary_fuzzer
fuzz-scd: SEEDS = tests/fuzz/seeds/*.scd
fuzz-cs4451: SEEDS = tests/fuzz/seeds/*.txt scenes/*.txt
fuzz-obj: SEEDS = tests/fuzz/seeds/*.obj
fuzz-binary: SEEDS = tests/format/v*/*.bin

fuzz-formatter: FUZZER = formatter_fuzzer -dict=tests/fuzz/words.dict
fuzz-formatter: SEEDS = tests/fuzz/seeds/*.scd tests/fuzz/seeds/*.txt

fuzz-lsp: FUZZER = lsp_fuzzer -dict=tests/fuzz/words.dict
fuzz-lsp: SEEDS = tests/fuzz/seeds/*.scd tests/fuzz/seeds/*.txt tests/fuzz/seeds/lsp/*

fuzz-stl: FUZZER = stl_fuzzer
fuzz-ply: FUZZER = ply_fuzzer -dict=tests/fuzz/ply.dict
fuzz-stl: SEEDS = $(FUZZ)/model-seeds/*.stl
fuzz-ply: SEEDS = $(FUZZ)/model-seeds/*.ply
fuzz-stl fuzz-ply: $(FUZZ)/model-seeds

$(FUZZ)/model-seeds: tests/readers/model_seeds.py
	mkdir -p $@ && cd $@ && python3 -B $(abspath $<)

fuzz-mtl: FUZZER = mtl_fuzzer -dict=tests/fuzz/words.dict
fuzz-mtl: SEEDS = tests/fuzz/seeds/looks.obj
fuzz-gltf: FUZZER = gltf_fuzzer
fuzz-gltf: SEEDS = $(FUZZ)/gltf-seeds/*
fuzz-gltf: $(FUZZ)/gltf-seeds

$(FUZZ)/gltf-seeds: tests/readers/gltf_seeds.py
	mkdir -p $@ && cd $@ && python3 -B $(abspath $<)

$(FUZZ_TARGETS): fuzz-%: fuzzers
	mkdir -p $(FUZZ)/corpus/$*
	cp $(SEEDS) $(FUZZ)/corpus/$*
	$(FUZZ)/$(FUZZER) $(FUZZ)/corpus/$* -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 \
	    -artifact_prefix=$(FUZZ)/$*- -print_final_stats=1
