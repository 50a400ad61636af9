# Add to .gitlab-ci.yml. The findings arrive as a Code Quality report, and the verdict as the job's result.
# Set the variables REVIEWCTL_SOURCE, the clone URL of your copy of reviewctl, and ANTHROPIC_API_KEY.
review:
  image: golang:1.26
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - git clone --depth 1 -- "$REVIEWCTL_SOURCE" /tmp/source
    - go build -C /tmp/source -o /usr/local/bin/reviewctl ./cmd/reviewctl
  script:
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    # In a merged results pipeline, CI_COMMIT_SHA is a trial merge.
    - >-
      reviewctl review --head "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
      --format text --format codequality=code-quality.json --format html=review.html
  artifacts:
    when: always
    expose_as: Review
    paths: [review.html]
    reports:
      codequality: code-quality.json
