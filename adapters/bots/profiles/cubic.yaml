logins: ["cubic-dev-ai[bot]"]
rerun: comment "@cubic-dev-ai review"
finished: ['^[^\w\n]*(?:\d+|No) issues? found', '^[^\w\n]*All reported issues were addressed']
commit: ['<!-- cubic:review-post:[^:\s]*:(?P<commit>[0-9a-f]{7,64})']
fields: ['\A\s*(?:\*\*)?(?P<level>P\d)(?:\*\*)?:(?:\*\*)?']
addressed: ['^✅ Addressed in \[?`?(?P<commit>[0-9a-f]{7,64})']
