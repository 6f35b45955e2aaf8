# Copy to .github/workflows/datlint.yml. OWNER/datlint stands for the repository that you get datlint from.
name: Models

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write
  # Only a private repository needs this, for the upload.
  actions: read

jobs:
  datlint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          # A pull request is compared with the commit before it.
          fetch-depth: 2
          lfs: true
          persist-credentials: false
      - uses: OWNER/datlint@v0.2.0
