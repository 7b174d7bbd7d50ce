#!/usr/bin/env bash
# npm runs this in a fresh clone when a project installs us from a git URL, and then the WebAssembly must be
# built. It also runs it for `npm ci` and `npm pack` started in the checkout, where there is nothing to do.
set -euo pipefail
started_in=$(cd "${INIT_CWD:-.}" && pwd -P)
if [[ $started_in/ != "$(pwd -P)"/* ]]; then bash run build web >&2; fi
