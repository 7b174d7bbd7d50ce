# shellcheck shell=bash
# The linters. Each looks at those of `files` that are in its language.

# on_files PATTERN COMMAND...: runs the command on the files that match, if any do.
on_files() {
  local file matching=()
  for file in "${files[@]}"; do
    if [[ $file =~ $1 && -f $file ]]; then matching+=("$file"); fi
  done
  if ((${#matching[@]} > 0)); then "${@:2}" "${matching[@]}"; fi
}

lint_format() { on_files '\.[ch](pp)?$' clang-format --dry-run --Werror; }

lint_layers() { on_files '\.([ch]pp|tsx?)$' node build/scripts/check-layers.js; }

lint_tidy() { on_files '\.[ch]pp$' clang_tidy; }

clang_tidy() {
  configure dev
  node build/scripts/tidy.js "$@"
}

lint_biome() { on_files '\.(tsx?|m?js|css|json)$' npx biome check --error-on-warnings --no-errors-on-unmatched; }

lint_types() { on_files '\.tsx?$' check_types; }

# The TypeScript is checked against generated types.
check_types() {
  build_web
  npx tsc --project .
}

lint_lua() { on_files '\.lua$' luacheck --quiet; }

lint_shell() { on_files '(\.sh|^(\.ci/)?run)$' shellcheck --external-sources; }

lint_workflows() {
  if has actionlint; then
    on_files '(^\.github/workflows/.*|/workflow)\.yml$' actionlint
  else
    echo "Skipped: actionlint is not on PATH, and Debian has no package of it."
  fi
}

# lint_files [PATH...]: the files in or below those paths that git does not ignore.
lint_files() {
  local file files=()
  while IFS= read -r -d '' file; do files+=("$file"); done < <(git ls-files -z -co --exclude-standard -- "$@")
  ((${#files[@]} > 0)) || fail "There is no file to lint in: $*"
  npx tsc --project scripts
  run_all lint format layers biome lua shell workflows tidy types
}

run_lint() {
  need native web lint
  lint_files "$@"
}
