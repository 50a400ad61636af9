a higher version merges:
  base: {VERSION: "1.9.0\n"}
  files: {VERSION: "1.10.0\n"}
  verdict: merge
a lower one blocks:
  base: {VERSION: "1.9.0\n"}
  files: {VERSION: "1.8.1\n"}
  verdict: merge-with-fixes
so does one that is no version:
  base: {VERSION: "1.9.0\n"}
  files: {VERSION: "next\n"}
  verdict: merge-with-fixes
