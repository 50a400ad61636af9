it warns on its last day:
  now: 2027-01-31
  files: {a.go: "fmt.Println(1)\n"}
  verdict: merge
  rules: [advisory]
it blocks on the next:
  now: 2027-02-01
  files: {a.go: "fmt.Println(1)\n"}
  verdict: merge-with-fixes
