a migration without a rollback blocks:
  files: {migrations/2.up.sql: "create table b;\n"}
  verdict: merge-with-fixes
deleting a rollback blocks:
  base: {migrations/1.up.sql: "create table a;\n", migrations/1.down.sql: "drop table a;\n"}
  files: {migrations/1.down.sql: null}
  verdict: merge-with-fixes
a rollback that is already there counts:
  base: {migrations/1.up.sql: "create table a;\n", migrations/1.down.sql: "drop table a;\n"}
  files: {migrations/1.up.sql: "create table a (id int);\n"}
  verdict: merge
