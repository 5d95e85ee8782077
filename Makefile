# The front door. CMake does the building; docs/development.md describes every target.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
export JOBS

NEED := tools/install-packages
BUILD := cmake --build build -j $(JOBS)
CTEST := ctest -j $(JOBS) --output-on-failure --no-tests=error --timeout 600

# build/ keeps the generator that it was first configured with.
configure = cmake -S . -B build $(if $(wildcard build/CMakeCache.txt),,-G Ninja) --log-level=NOTICE $(1) $(CMAKE_FLAGS)
preset = cmake --preset $(1) --log-level=NOTICE && cmake --build build/presets/$(1) -j $(JOBS)

.NOTPARALLEL:
.PHONY: all run test bench install dist docs lint format sanitize coverage fuzz test-determinism test-packages \
	test-abi test-cross test-web test-platforms three demo bench-three node-modules abi-baseline clean

all:
	@$(NEED) build
	$(call configure,-DDETENT_PROGRAMS=ON)
	$(BUILD) --target products

run: all
	@tools/run

test:
	@$(NEED) build test
	$(call configure,-DDETENT_PROGRAMS=ON -DDETENT_TESTS=ON)
	$(BUILD)
	$(CTEST) --test-dir build

bench:
	@$(NEED) build bench
	$(call configure,-DDETENT_PROGRAMS=ON -DDETENT_BENCH=ON)
	$(BUILD) --target detent-bench
	build/detent-bench $(ARGS)

install: all
	cmake --install build --prefix $(PREFIX)

dist: all
	@$(NEED) dist
	tools/dist dist

lint:
	@$(NEED) build test bench lint clang
	$(call configure,-DDETENT_PROGRAMS=ON -DDETENT_EDITOR=ON -DDETENT_TESTS=ON -DDETENT_BENCH=ON)
	tools/lint

sanitize:
	@$(NEED) build test clang
	$(call preset,sanitize)
	$(CTEST) --test-dir build/presets/sanitize

fuzz:
	@$(NEED) build test clang
	cmake --preset fuzz --log-level=NOTICE
	cmake --build build/presets/fuzz -j $(JOBS) --target $(if $(FUZZERS),$(addprefix fuzz_,$(FUZZERS)),fuzz/all)
	fuzz/run build/presets/fuzz $(or $(SECONDS),0) $(FUZZERS)

coverage:
	@$(NEED) build test coverage
	$(call preset,coverage)
	find build/presets/coverage -name '*.gcda' -delete
	$(CTEST) --test-dir build/presets/coverage
	mkdir -p build/coverage
	gcovr -j $(JOBS) --filter src/ --txt --html-details build/coverage/index.html --fail-under-line 95 \
		build/presets/coverage

node-modules: node_modules/.package-lock.json
node_modules/.package-lock.json: package-lock.json
	@$(NEED) node
	npm ci --no-audit --no-fund

clean:
	rm -rf build dist
