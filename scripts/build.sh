# shellcheck shell=bash
# Building, serving and packaging.

# Lets ccache, where there is one, share its objects between checkouts, and keep those that use precompiled headers.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros

this_run="$$ $(date +%s)"

configure() { cmake --preset "$1" | sed -n '/Fetching/p'; }

# compile PRESET [TARGET...]
compile() {
  configure "$1"
  cmake --build --preset "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${2:-all}" "${@:3}"
}

build_native() {
  say "Building the command line and the C library"
  compile native aggroscope aggroscope_c
}

# Several suites need it, and the first of them builds it for the others.
build_web() {
  if [[ $(cat build/web-built-by 2>/dev/null) == "$this_run" ]]; then return; fi
  say "Building the WebAssembly, the site and the npm package's code"
  compile wasm
  npm run --silent build
  echo "$this_run" >build/web-built-by
}

build_windows() {
  say "Building for Windows"
  compile windows
}

run_build() {
  local part parts=("$@")
  if (($# == 0)); then parts=(native web); fi
  for part in "${parts[@]}"; do
    [[ $part =~ ^(native|web|windows)$ ]] || refuse "There is nothing to build called '$part'."
  done
  need "${parts[@]}"
  for part in "${parts[@]}"; do "build_$part"; done
}

run_serve() {
  run_build web
  local main=$PWD/build/npm/cli/node/main.js
  cd "${caller:?}" || exit
  exec node "$main" serve "$@"
}

# The example engine plays in the background for as long as the server follows its recording.
run_engine() {
  local recording=build/crowd-engine.jsonl
  need native web engine
  build_web
  compile native crowd_engine
  rm -f "$recording"
  build/native/bin/crowd_engine "$recording" --live "$@" &
  trap 'jobs -p | xargs -r kill' EXIT
  node build/npm/cli/node/main.js serve --follow "$recording"
}

# Only an install from git needs the scripts. In the tarball they would never run, and yet npm would warn of them.
pack_for_npm() {
  local stage=build/npm-stage
  rm -rf "$stage"
  mkdir -p "$stage"
  tar -xzf "$stage/$(npm pack --silent --pack-destination "$stage")" -C "$stage"
  (cd "$stage/package" && npm pkg delete scripts devDependencies)
  npm pack --silent --pack-destination build/package "./$stage/package" >/dev/null
}

collect_packages() {
  rm -rf build/package
  mkdir -p build/package
  pack_for_npm
  cp build/single/aggroscope.html build/generated/scenario.schema.json build/package/
  cpack --config build/native/CPackConfig.cmake -B build/native/cpack >/dev/null
  mv build/native/cpack/*.tar.gz build/package/
}

pack_for_windows() {
  mkdir -p build/package
  cpack --config build/windows/CPackConfig.cmake -B build/windows/cpack >/dev/null
  mv build/windows/cpack/*.zip build/package/
}

run_package() {
  case $* in
    "")
      run_build
      collect_packages
      ;;
    windows)
      run_build windows
      pack_for_windows
      ;;
    *) refuse "There is no package called '$*'." ;;
  esac
  say "Packages in build/package/"
  ls -1sh build/package
}
