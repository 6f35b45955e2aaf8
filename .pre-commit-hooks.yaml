# Models are matched by name: `types: [text]` would skip one that holds a NUL.
# Without `stages`, a hook runs at every installed stage, even those that --no-verify does not skip. The stages have
# their old names, the only ones that both pre-commit 3.0 and its successors know.
- id: datlint
  name: datlint
  description: Checks the models that a commit changes or affects. Builds datlint unless this version is installed.
  entry: lint/hooks/datlint check --pre-commit
  language: script
  stages: [commit, merge-commit, push, manual]
  files: '(?i)\.dat$'
  types: []
  types_or: [file, symlink]
  # A commit that only deletes a texture names no file.
  always_run: true
  require_serial: true
  # Warnings would otherwise be hidden.
  verbose: true

- id: datlint-system
  name: datlint
  description: The same check, with the datlint on your PATH.
  # Through a shell, since pre-commit before 3.4.0 takes death by a signal for success.
  entry: sh -c 'datlint "$@" || exit' datlint-system check --pre-commit
  language: system
  stages: [commit, merge-commit, push, manual]
  files: '(?i)\.dat$'
  types: []
  types_or: [file, symlink]
  always_run: true
  require_serial: true
  verbose: true

- id: datlint-fix
  name: datlint --fix
  description: Applies the safe fixes to the changed models. Builds datlint unless this version is installed.
  entry: lint/hooks/mend check --fix --force-exclude
  language: script
  stages: [commit, merge-commit, manual]
  files: '(?i)\.dat$'
  require_serial: true

- id: datlint-format
  name: datlint format
  description: Lays out the changed models. Builds datlint unless this version is installed.
  entry: lint/hooks/mend format --force-exclude
  language: script
  stages: [commit, merge-commit, manual]
  files: '(?i)\.dat$'
  require_serial: true
