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
        # A key is written once. With one for all, the quickest job would save its part and shut the others out.
        key: build-${{ github.workflow }}-${{ github.job }}-${{ github.sha }}
        restore-keys: |
          build-${{ github.workflow }}-${{ github.job }}-
          build-
