reviewer: {name: gemini}
findings:
  - title: Path traversal through the upload name
    body: A `name` with `..` makes `Save` create a file outside `s.Dir`.
    severity: blocker
    impact: security
    locations: [{path: store/store.go, line: 33, end_line: 36}]
  - title: The quota cache is read without its lock
    body: Two uploads at once race on `usage`.
    severity: high
    locations: [{path: store/quota.go, line: 58, quote: "c.usage[user] += size"}]
