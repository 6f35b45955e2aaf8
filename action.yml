name: datlint
description: Check the Neurosis engine's .dat models, annotate the findings and upload them to code scanning.
branding:
  icon: box
  color: blue

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  arguments:
    description: More options for `datlint check`, one word a line, such as --fail-on=warning.
    default: ''
  working-directory:
    description: Where the paths start. It must be inside the checkout.
    default: .
  since:
    description: >-
      A revision, to fail only on what is new since it. With auto, a pull request is judged against its target and any
      other event is checked whole. With none, everything is checked.
    default: auto
  allow-lfs-pointers:
    description: With true, a texture that is only a Git LFS pointer is a warning, not an error.
    default: 'false'
  upload-sarif:
    description: With true, upload the findings to code scanning. The job then needs security-events write permission.
    default: 'true'
  category:
    description: Keeps this upload apart from others for the same commit.
    default: datlint
  program:
    description: A datlint that is installed already. Without it, this tag's release is used, or this revision built.
    default: ''

outputs:
  exit-code:
    description: 0 if the check passed, 1 if it failed, 2 if it could not be done.
    value: ${{ steps.check.outputs.exit-code }}
  sarif-file:
    description: The SARIF report, if one was written.
    value: ${{ steps.check.outputs.sarif-file }}

# Inputs reach the scripts only as environment variables, so none is read as code.
runs:
  using: composite
  steps:
    - id: release
      name: Download datlint
      if: inputs.program == ''
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: |
        # A branch or a commit is built from its source, so that a pinned commit pins the program too.
        [[ $REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || exit 0
        status=0
        program=$("$GITHUB_ACTION_PATH/lint/packaging/fetch-release" \
          "$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$REF" "${REF#v}" \
          "$(mktemp -d "$RUNNER_TEMP/datlint.XXXXXX")") || status=$?
        ((status <= 1)) || exit "$status"
        echo "program=$program" >>"$GITHUB_OUTPUT"

    - id: source
      name: Identify the revision
      if: inputs.program == '' && steps.release.outputs.program == ''
      shell: bash
      run: |
        if [[ $RUNNER_OS != Linux ]]; then
          echo "::error::There is no released datlint to download, and it can be built only on a Linux runner."
          exit 2
        fi
        cd "$GITHUB_ACTION_PATH"
        digest=$(find CMakeLists.txt lib rules lint -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        {
          echo "key=datlint-$RUNNER_OS-$RUNNER_ARCH-${digest%% *}"
          echo "program=$PWD/build/hook/datlint"
        } >>"$GITHUB_OUTPUT"

    - id: cache
      if: steps.source.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.program }}

    - id: build
      name: Build datlint
      if: steps.source.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        mapfile -t missing < <(command -v apt-get >/dev/null && "$GITHUB_ACTION_PATH/dev" missing build)
        if ((${#missing[@]} > 0)); then
          as_root=()
          ((EUID == 0)) || as_root=(sudo)
          "${as_root[@]}" apt-get update -qq
          "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
        fi
        "$GITHUB_ACTION_PATH/lint/hooks/build"

    # Saved at once: the cache action's own last step is skipped when the check fails.
    - if: steps.source.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.program }}

    - id: since
      name: Find what to compare with
      if: inputs.since == 'auto' && github.event_name == 'pull_request'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        if [[ $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          # GitHub's own merge of the pull request. Its first parent is the target.
          git rev-parse --quiet --verify HEAD^1 >/dev/null || git fetch --quiet --no-tags --depth=2 origin "$GITHUB_SHA" ||
            echo "::warning::The commit before this one could not be fetched. Check out with fetch-depth: 2."
          echo 'revision=HEAD^1' >>"$GITHUB_OUTPUT"
        else
          echo "revision=origin/$GITHUB_BASE_REF" >>"$GITHUB_OUTPUT"
        fi

    - id: check
      name: Check the models
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ inputs.program || steps.release.outputs.program || steps.source.outputs.program }}
        PATHS: ${{ inputs.paths }}
        ARGUMENTS: ${{ inputs.arguments }}
        SINCE: ${{ steps.since.outputs.revision || inputs.since }}
        ALLOW_LFS_POINTERS: ${{ inputs.allow-lfs-pointers }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        mapfile -t arguments < <(grep . <<<"$ARGUMENTS")
        [[ $ALLOW_LFS_POINTERS == true ]] || arguments+=(--deny-lfs-pointers)
        [[ $SINCE =~ ^(auto|none|)$ ]] || arguments+=("--since=$SINCE")
        sarif=$(mktemp -d "$RUNNER_TEMP/datlint.XXXXXX")/datlint.sarif
        status=0
        "$PROGRAM" check --format github --report "sarif=$sarif" "${arguments[@]}" -- "${paths[@]}" || status=$?
        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        if [[ -s $sarif ]]; then
          echo "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
        fi

    - name: Upload the findings
      if: inputs.upload-sarif == 'true' && steps.check.outputs.sarif-file != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ inputs.category }}

    # Only now, so that the upload has happened whatever the verdict.
    - id: verdict
      name: Fail if the check did
      shell: bash
      env:
        STATUS: ${{ steps.check.outputs.exit-code }}
      run: exit "${STATUS:-2}"
