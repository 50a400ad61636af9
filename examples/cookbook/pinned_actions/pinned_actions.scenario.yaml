a tag blocks:
  files: {.github/workflows/ci.yml: "- uses: acme/lint@v4\n"}
  verdict: merge-with-fixes
a commit or a local action merges:
  files: {.github/workflows/ci.yml: "- uses: acme/lint@0123456789abcdef0123456789abcdef01234567\n- uses: ./build\n"}
  verdict: merge
