schema: reviewctl/pull/v1
number: 1
title: Add uploads
author: author
labels: [{name: feature, by: maintainer, permission: admin}]
approvals: [{author: maintainer, permission: admin, state: changes-requested}]
threads:
  - {id: t1, path: store/store.go, line: 33, comments: [{author: maintainer, permission: admin, body: Is the name checked here}]}
