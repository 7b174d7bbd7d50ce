# Spreads one sweep over several machines, and merges what they found into one report.
# Copy it to .github/workflows/ and change the words after `sweep`. For more machines, lengthen the list of shards.
# The files that are uploaded hold no source of a --mod. Give --mod to the merge too, and the report does, so that it can open runs.
name: Aggroscope study

on: workflow_dispatch

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci
      # Status 1 is a failed check or run, which the merge reports. Status 2 stops the job.
      - run: >-
          npx --no -- aggroscope sweep study.json --seeds 100 --vary DecayPerMinute=1..6
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json > shard-${{ matrix.shard }}.jsonl || test $? = 1
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.jsonl

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: >-
          npx --no -- aggroscope sweep --merge shards --csv report/runs.csv --html report/index.html --junit report/junit.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
