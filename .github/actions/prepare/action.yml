name: Prepare
description: Readies a Debian container for ./run, which installs the rest itself

runs:
  using: composite
  steps:
    - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      shell: bash
    - uses: actions/cache@v5
      with:
        path: |
          ~/.cache/aggroscope
          ~/.cache/ccache
        key: build-${{ github.sha }}
        restore-keys: build-
