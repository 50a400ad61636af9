removing the header blocks:
  base: {a.go: "// SPDX-License-Identifier: MIT\npackage a\n"}
  files: {a.go: "package a\n"}
  verdict: merge-with-fixes
editing the code or deleting the file does not:
  base: {a.go: "// SPDX-License-Identifier: MIT\npackage a\n", b.go: "// SPDX-License-Identifier: MIT\n"}
  files: {a.go: "// SPDX-License-Identifier: MIT\npackage b\n", b.go: null}
  verdict: merge
