# shellcheck shell=bash
# The test suites, the benchmarks and the fuzzers.

# The C++ tests are compiled once, under ASan and UBSan, with Clang because it takes half of GCC's time. The
# release build is tested from outside: by the node suite, which compares its hashes with the WebAssembly's, and
# by the package suite.
test_native() {
  compile sanitize
  ctest --test-dir build/sanitize --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# A sweep and a hunt are all that runs on several threads. It is left out unless it is named, since it
# compiles the whole command line once more.
test_threads() {
  compile threads aggroscope
  export TSAN_OPTIONS=halt_on_error=1
  build/threads/bin/aggroscope sweep examples/lua-override.json --seeds 8 --jobs 4 --json >/dev/null
  build/threads/bin/aggroscope hunt examples/lua-override.json --seeds 4 --jobs 4 --budget 5
}

test_node() {
  build_native
  build_web
  node --test --test-reporter=spec --test-concurrency=2 tests/node/*.test.*js
}

test_browser() {
  build_web
  npx playwright test --config tests/browser
}

test_package() {
  build_native
  build_web
  collect_packages
  node --test --test-reporter=spec --test-concurrency=2 tests/package/*.test.js
}

# It is left out unless it is named, since it takes another compiler and Wine.
test_windows() {
  need_node
  need windows wine
  build_native
  build_windows
  pack_for_windows
  node --test --test-reporter=spec tests/windows/*.test.js
}

# It is left out unless it is named, since it takes a second Emscripten.
test_toolchain() {
  from_conda_forge emscripten emscripten
  # That package asks for a Binaryen that is too old for it.
  from_conda_forge binaryen 'binaryen>=121'
  build_native
  build_web
  collect_packages
  local in_conda=(micromamba run --prefix "$PWD/build/emscripten" env "EM_BINARYEN_ROOT=$PWD/build/binaryen")
  "${in_conda[@]}" cmake --preset wasm -B build/toolchain
  "${in_conda[@]}" cmake --build build/toolchain
  node --test --test-reporter=spec tests/toolchain/*.test.js
}

# It is left out unless it is named, since it downloads .NET and several bundlers.
test_hosts() {
  need package
  build_native
  build_web
  collect_packages
  node --test --test-reporter=spec --test-concurrency=1 tests/hosts/*.test.js
}

test_lint() { lint_files; }

# run_all PREFIX NAME...: runs each function PREFIX_NAME, whatever became of the ones before, then sums up.
run_all() {
  local name started status=0 summary=()
  for name in "${@:2}"; do
    say "$1: $name"
    started=$SECONDS
    # Bash ignores `set -e` inside a condition, so the status is taken outside one.
    set +e
    (
      set -e
      "$1_$name"
    )
    local result=$? verdict=ok
    set -e
    if ((result != 0)); then verdict=FAILED status=1; fi
    summary+=("$(printf '%-7s %-11s %4d s' "$verdict" "$name" $((SECONDS - started)))")
  done
  say "$1: summary"
  printf '%s\n' "${summary[@]}"
  return "$status"
}

run_test() {
  local suite suites=("$@") groups=(native)
  if (($# == 0)); then suites=(lint native node browser package); fi
  for suite in "${suites[@]}"; do
    case $suite in
      native | threads) groups+=(engine sanitizers) ;;
      windows) ;;
      node | browser | package | lint | toolchain | hosts) groups+=(web "$suite") ;;
      *) refuse "There is no test suite called '$suite'." ;;
    esac
  done
  need "${groups[@]}"
  run_all test "${suites[@]}"
}

run_bench() {
  need native web browser bench
  run_build
  compile native bench
  compile wasm bench
  node tests/bench/main.js "$@"
}

# Each fuzzer starts from the scenarios and keeps what it learns, and any crash, in build/fuzz/corpus/.
run_fuzz() {
  local seconds=${1:-300} fuzzer corpus
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || refuse "'$seconds' is not a number of seconds."
  need fuzz
  compile fuzz
  for fuzzer in build/fuzz/bin/*_fuzz; do
    say "Fuzzing for $seconds s: $fuzzer"
    corpus=build/fuzz/corpus/${fuzzer##*/}
    mkdir -p "$corpus"
    "$fuzzer" -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_final_stats=1 \
      -artifact_prefix="$corpus-" "$corpus" tests/conformance tests/formats tests/fuzz/seeds
  done
}
