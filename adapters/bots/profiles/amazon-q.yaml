logins: ["amazon-q-developer[bot]"]
rerun: comment "/q review"
strip: ['\[\^\d+\]:?']
refused: ['\A[^\n]*(?:(?:was|am) unable to|could not|couldn.t) (?:complete the )?review[^\n.]*']
running: ['\A\W*(?::\w+: *)?(?:Code review in progress|I.m reviewing this pull request)']
finished: ['^You can now have the agent implement changes[^\n]* /q ']
fields:
  - '\A\s*(?::\w+:|[^\x00-\x7f]+)? *\*\*(?P<category>[^*\n:]{1,40})(?:\*\*:|:\*\*)'
  - '\A\s*:\w+:'
