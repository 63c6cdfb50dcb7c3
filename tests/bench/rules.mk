# make deps-bench      install the peers
# make bench           measure us against them; ROWS='pick obj' picks rows
# make bench-scaling   measure each row again at ten times the size
# make lint-bench      check the driver's types
#
# None of this runs in CI. docs/performance.md describes the method.

BENCH := $(BUILD)/bench
BENCH_PACKAGES := g++ python3 mypy time libegl-dev libgl-dev libopenscenegraph-dev \
    libmuparser-dev libtinyobjloader-dev assimp-utils libassimp-dev ffmpeg imagemagick povray \
    libembree-dev libcairo2-dev emscripten git libcgif-dev
BENCH_OURS := $(BUILD)/scenec $(BUILD)/sceneplay $(BENCH)/ours
BENCH_PEERS := $(addprefix $(BENCH)/,assimp_read bare_egl cairo embree muparser osg tinyobj)
BENCH_DRIVER := python3 -B tests/bench/bench.py --build $(BUILD)

$(BUILD)/objects/tests/bench/ours.o: | $(GENERATED_HEADERS)

$(BENCH)/ours: $(BUILD)/objects/tests/bench/ours.o $(PLAYER) $(COMPILER) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $^ $(PLAYER_LIBS) $(COMPILER_LIBS) $(CORE_LIBS) -o $@

$(BENCH)/assimp_read: PEER_LIBS := -lassimp
$(BENCH)/bare_egl: PEER_LIBS := -lEGL -lOpenGL
$(BENCH)/cairo: PEER_LIBS := -lcairo -ltinyobjloader
$(BENCH)/embree: PEER_LIBS := -lembree3 -ltinyobjloader
$(BENCH)/muparser: PEER_LIBS := -lmuparser
$(BENCH)/tinyobj: PEER_LIBS := -ltinyobjloader
$(BENCH)/osg: PEER_LIBS := -losgViewer -losgDB -losgUtil -losg -lOpenThreads -ltinyobjloader -lEGL -lGL

$(BENCH_PEERS): $(BENCH)/%: tests/bench/peers/%.cpp $(wildcard tests/bench/peers/*.hpp) tests/bench/report.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 -Wall -Wextra -I. $< -Wl,--as-needed $(PEER_LIBS) -o $@

# With the very flags that we are built with.
$(BENCH)/patch: $(BUILD)/objects/tests/bench/peers/patch.o
	@mkdir -p $(@D)
	$(LINK) $^ -lm -o $@

# One program, twice: for this machine, and with the web player's own objects for Node.
$(BENCH)/evaluate: $(BUILD)/objects/tests/bench/evaluate.o $(CORE)
	@mkdir -p $(@D)
	$(LINK) $^ $(CORE_LIBS) -o $@

$(BENCH)/evaluate.js: $(call web_objects,tests/bench/evaluate.c) $(WEB_RUNTIME)
	@mkdir -p $(@D)
	$(WEB_LINK) $^ -sENVIRONMENT=node -sNODERAWFS -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sEXIT_RUNTIME -o $@

bench bench-scaling: $(BENCH)/evaluate $(BENCH)/evaluate.js

.PHONY: deps-bench bench bench-scaling lint-bench
deps-bench:
	$(call install_packages,$(PACKAGES) $(BENCH_PACKAGES))

bench: $(BENCH_OURS) $(BENCH_PEERS) $(BENCH)/patch
	@$(BENCH_DRIVER) $(ROWS)

bench-scaling: $(BENCH_OURS) $(BENCH)/bare_egl
	@$(BENCH_DRIVER) --scaling $(ROWS)

lint-bench:
	MYPYPATH=tests/lsp mypy --strict --cache-dir $(BENCH)/mypy tests/bench
