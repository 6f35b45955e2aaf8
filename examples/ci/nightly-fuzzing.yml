# Copy to .github/workflows/fuzzing.yml. OWNER/datlint stands for the repository that you get datlint from.
name: Fuzz the loader

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read
  security-events: write
  # Only a private repository needs this, for the upload.
  actions: read

concurrency: fuzzing

jobs:
  datfuzz:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: OWNER/datlint
          ref: v0.2.0
          path: .datlint
          persist-credentials: false
      - name: Install datfuzz
        run: .datlint/dev package && sudo apt-get install -y ./.datlint/build/release/*.deb
      - name: Build the loader
        run: cc -g -O1 -fsanitize=address,undefined /usr/share/neurosis/adapters/adapter.c src/loader.c -lm -o loader
      # The folder holds the failures to try again, and the place to go on from.
      - uses: actions/cache/restore@v4
        with:
          path: findings
          key: datfuzz-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: datfuzz-${{ matrix.shard }}-
      - name: Fuzz
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          mkdir -p tests/known-failures
          datfuzz run --out findings --time 1800 --shard "$SHARD" --corpus models --known tests/known-failures \
            --sarif datfuzz.sarif --persistent -- ./loader
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: findings
          key: datfuzz-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() && hashFiles('datfuzz.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: datfuzz.sarif
          category: datfuzz-${{ matrix.shard }}
      - if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: findings-${{ matrix.shard }}
          path: findings
