editing one needs rework:
  base: {migrations/1.sql: "create table a;\n"}
  files: {migrations/1.sql: "create table b;\n"}
  verdict: rework
adding one merges:
  files: {migrations/2.sql: "create table b;\n"}
  verdict: merge
