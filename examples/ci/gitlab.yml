# Reviews merge requests. `reviewctl init --ci gitlab` writes this file, which .gitlab-ci.yml must include.
# Turn on "Pipelines must succeed". Set the model's key and REVIEWCTL_LEDGER_KEY as variables that are masked but not
# protected, and REVIEWCTL_TOKEN for comments and rounds. REVIEWCTL_SOURCE can name another clone URL of reviewctl.

# Without these rules, a merge request's pipeline would hold only the review, and failing tests could merge. Your own
# workflow rules replace them, and must then allow merge_request_event.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

.reviewctl:
  image: golang:1.26
  # Any of your stages will do, except .pre and .post. With no needs, the job starts at once.
  stage: test
  needs: []
  inherit:
    default: [tags]

# GitLab merges jobs of one name, and many projects have a job called review.
reviewctl review:
  extends: .reviewctl
  interruptible: true
  resource_group: reviewctl-$CI_MERGE_REQUEST_IID
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    REVIEWCTL_VERSION: "v1.0.0"
    REVIEWCTL_SANDBOX: required
  before_script:
    - |
      origin=${REVIEWCTL_SOURCE:-$CI_SERVER_URL/your-org/reviewctl}
      source=$(mktemp -d) && bin=$(mktemp -d) && export PATH="$bin:$PATH"
      git init -q "$source"
      # The job's token lets it read a private copy, and goes to no other server.
      git -C "$source" config "credential.$CI_SERVER_URL.helper" '!printf "username=gitlab-ci-token\npassword=%s\n" "$CI_JOB_TOKEN" #'
      git -C "$source" fetch -q --depth 1 -- "$origin" "$REVIEWCTL_VERSION"
      git -C "$source" checkout -q FETCH_HEAD
      code=0
      sh "$source/scripts/download.sh" "${REVIEWCTL_RELEASE:-${origin%.git}/-/releases/$REVIEWCTL_VERSION/downloads}" "$bin" "${REVIEWCTL_CHECKSUM:-}" || code=$?
      if [ "$code" = 3 ]; then go build -C "$source" -o "$bin/" ./cmd/reviewctl; elif [ "$code" != 0 ]; then exit "$code"; fi
      sh "$source/scripts/bubblewrap.sh" || echo 'bubblewrap could not be installed'
  script:
    - |
      # In a pipeline that runs in a fork, origin is the fork.
      if [ "$CI_PROJECT_ID" = "$CI_MERGE_REQUEST_PROJECT_ID" ]; then target=origin; else target=$CI_MERGE_REQUEST_PROJECT_URL.git; fi
      git fetch "$target" "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    # In a merged results pipeline, CI_COMMIT_SHA is a trial merge.
    - >-
      reviewctl review ${REVIEWCTL_TOKEN:+--publish} --head "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
      --format text --format codequality=code-quality.json --format html=review.html
  artifacts:
    when: always
    expose_as: Review
    paths: [review.html]
    reports:
      codequality: code-quality.json

# The Code Quality widget shows only what the target branch's report lacks, and nothing if it has no report.
reviewctl baseline:
  extends: .reviewctl
  rules:
    - if: $CI_COMMIT_BRANCH && ($CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true")
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' >code-quality.json
  artifacts:
    reports:
      codequality: code-quality.json
