# shellcheck shell=bash
# Finds the tools that a command needs, and installs the missing ones where apt can.

say() { printf '\n== %s\n' "$*"; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

refuse() {
  printf '%s\n\n%s\n' "$1" "$(usage)" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

# Each tool is COMMAND:PACKAGE, the package being Debian's.
tools_of() {
  case $1 in
    native) echo c++:g++ cmake:cmake ninja:ninja-build ;;
    web) echo em++:emscripten cmake:cmake ninja:ninja-build zopfli:zopfli ;;
    browser) echo chromium:chromium-headless-shell firefox-esr:firefox-esr ;;
    package) echo git:git chromium:chromium-headless-shell mcs:mono-mcs mono:mono-runtime luajit:luajit ;;
    lint) echo git:git clang++:clang clang-format:clang-format clang-tidy:clang-tidy luacheck:lua-check \
      shellcheck:shellcheck ;;
    bench) echo libRecast:librecast-dev busted:lua-busted ;;
    engine) echo libRecast:librecast-dev ;;
    windows) echo x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix cmake:cmake ninja:ninja-build ;;
    wine) echo wine:wine wine64:wine64 ;;
    fuzz | sanitizers) echo clang++:clang libFuzzer:libclang-rt-dev mold:mold cmake:cmake ninja:ninja-build ;;
  esac
}

is_installed() {
  case $1 in
    libFuzzer) has clang++ && compgen -G "$(clang++ -print-runtime-dir)/libclang_rt.fuzzer*" >/dev/null ;;
    libRecast) [[ -e /usr/include/recastnavigation/Recast.h ]] ;;
    wine64) has wine64 || [[ -x /usr/lib/wine/wine64 ]] ;;
    chromium) [[ -n ${CHROMIUM:-} ]] || has chromium-headless-shell || has chromium ;;
    firefox-esr) [[ -n ${FIREFOX:-} ]] || has firefox-esr || has firefox ;;
    *) has "$1" ;;
  esac
}

apt_install() {
  local as_root=()
  has apt-get || return 1
  if ((EUID != 0)); then
    has sudo || return 1
    as_root=(sudo)
  fi
  say "Installing with apt: $*"
  # One unreachable source fails the update, though the packages may be in another.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >/dev/null
}

need_node() {
  local recent='const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b < 2019 ? 1 : 0)'
  if ! has node || ! has npm || ! node -e "$recent"; then
    fail "This needs Node.js 20.19 or newer, with npm: see https://nodejs.org." \
      "'./run build native' and './run test native' need neither."
  fi
}

# from_conda_forge FOLDER PACKAGE...: installs into build/FOLDER what Debian lacks.
from_conda_forge() {
  [[ ! -d build/$1/bin ]] || return 0
  has micromamba || fail "This needs micromamba, to install from conda-forge: ${*:2}"
  say "Installing from conda-forge, into build/$1/: ${*:2}"
  micromamba create --yes --quiet --prefix "$PWD/build/$1" --override-channels -c conda-forge "${@:2}"
}

need_node_modules() {
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing with npm, into node_modules/: the packages of package-lock.json"
    npm ci --include=dev --no-audit --no-fund
  fi
}

# need GROUP...: everything that those groups of `tools_of` use.
need() {
  local group tool commands=() packages=()
  if [[ " $* " == *" web "* ]]; then need_node; fi
  for tool in $(for group; do tools_of "$group"; done | tr ' ' '\n' | sort -u); do
    if ! is_installed "${tool%:*}"; then
      commands+=("${tool%:*}")
      packages+=("${tool#*:}")
    fi
  done
  if ((${#packages[@]} > 0)) && ! apt_install "${packages[@]}"; then
    fail "These are missing, and could not be installed: ${commands[*]}" \
      "On Debian: sudo apt-get install --no-install-recommends ${packages[*]}"
  fi
  if [[ " $* " == *" web "* ]]; then need_node_modules; fi
}
