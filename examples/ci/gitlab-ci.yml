# Copy into .gitlab-ci.yml. DATLINT_URL stands for the repository that you get datlint from.
datlint:
  image: debian:12
  variables:
    DATLINT_URL: https://example.com/OWNER/datlint.git
    DATLINT_TAG: v0.2.0
    # A merge request is compared with the commit where it left its target.
    GIT_DEPTH: '0'
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: datlint-$DATLINT_TAG
    paths: [.datlint/]
    when: always
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq --no-install-recommends ca-certificates git
    - |
      if [ ! -x .datlint/datlint ]; then
        source=$(mktemp -d)
        git clone --quiet --depth 1 --branch "$DATLINT_TAG" "$DATLINT_URL" "$source"
        "$source/dev" missing build | xargs -r apt-get install -y -qq --no-install-recommends
        "$source/lint/hooks/build"
        install -D "$source/build/hook/datlint" .datlint/datlint
      fi
  script:
    - |
      check=".datlint/datlint check --deny-lfs-pointers"
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
      if [ -z "$base" ]; then
        $check --report gitlab=datlint-quality.json --report junit=datlint-junit.xml
      else
        # GitLab compares this report with the target's, and would take each finding that it lacks for mended.
        $check --quiet --format gitlab >datlint-quality.json || [ $? = 1 ]
        $check --since "$base" --report junit=datlint-junit.xml
      fi
  artifacts:
    when: always
    reports:
      codequality: datlint-quality.json
      junit: datlint-junit.xml
