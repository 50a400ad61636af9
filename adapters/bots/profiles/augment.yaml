logins: ["augmentcode[bot]"]
rerun: comment "augment review"
ignore: ['<!-- augment-pr-summary -->']
finished: ['\A\W*Review completed\. +(?:\d+ suggestions? posted|No suggestions)']
fields: ['\*\*Severity: *(?P<level>\w+)\*\* *$']
places: ['^- `(?P<path>[^`\n]+):(?P<line>\d+)(?:-(?P<end>\d+))?`$']
