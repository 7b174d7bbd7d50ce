name: Aggroscope

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # --no runs the installed package, and never downloads another of that name.
      - run: npx --no -- aggroscope run tests --mod . --strict
