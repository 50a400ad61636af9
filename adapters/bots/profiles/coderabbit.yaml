logins: ["coderabbitai[bot]"]
rerun: comment "@coderabbitai review"
strip:
  - '(?s)<!-- walkthrough_start -->.*?<!-- walkthrough_end -->'
  - '(?s)<!-- tips_start -->.*?<!-- tips_end -->'
  - '(?s)<!-- internal state start -->.*?(?:<!-- internal state end -->|\z)'
hide: ['^\W*(?:Analysis chain|Supported by static analysis|Tools|Learnings (?:used|added)|Committable suggestion|Additional (?:context|comments)|Autofix)(?: |$)']
# A finding starts with an italic line, and stays one if the marker of a reply is added to it.
ignore: ['\A\s*(?:[^_\s](?s:.*))?<!-- This is an auto-generated reply by CodeRabbit -->']
refused: ['<!-- This is an auto-generated comment: (?P<reason>rate limited|skip review|review paused|failure) by coderabbit\.ai -->']
running: ['<!-- This is an auto-generated comment: review in progress by coderabbit\.ai -->']
finished:
  - '^\*\*Actionable comments posted: \d+\*\*'
  - '^No actionable comments were generated'
  - 'that changed from the base of the PR(?s:.*)<!-- This is an auto-generated comment by CodeRabbit for review status -->'
  - '<summary>[^<\w]*(?:Outside diff range|Nitpick|Duplicate|Critical|Major|Minor)[\w ]* comments \(\d+\)</summary>'
commit: ['^(?:Reviewing files|Files) that changed from the base of the PR and between \S+ and \[?(?P<commit>[0-9a-f]{7,64})']
fields:
  - '\A\s*(?:_[^_\n]+_ *\| *)*_[^\w\n]*(?P<level>Critical|Major|Minor|Trivial|Info)_(?: *\| *_[^_\n]+_)* *$'
  - '\A\s*_[^\w\n]*(?P<level>Nitpick)[^_\n]*_(?: *\| *_[^_\n]+_)* *$'
  - '\A\s*_[^|\n]+_(?: *\| *_[^|\n]+_)* *$'
  - '\A\s*Line range hint[^\n]*'
  - '\A[\s-]*\*\*(?P<title>[^\n]+?)\*\* *$'
addressed: ['^✅ Addressed in commits? (?:[0-9a-f]+ to )?\[?(?P<commit>[0-9a-f]{7,64})[^\n]*(?:\s|---|<[^>]*>|✅[^\n]*)*\z']
levels:
  nitpick: {severity: suggestion}
  trivial: {severity: suggestion}
section:
  - '<summary>[^<\w]*(?P<level>Nitpick|Critical|Major|Minor|Trivial) comments \((?P<count>\d+)\)</summary>'
  - '<summary>[^<\n]* [Cc]omments?[^<\n(]* \((?P<count>\d+)\)</summary>'
file: ['<summary>(?P<path>[^<\n]+) \(\d+\)</summary><blockquote>']
item: ['^(?:Line range hint\s+)?`(?:(?P<path>[^`\n]+):)?(?P<line>\d+)(?:-(?P<end>\d+))?`(?:: *|\n(?P<text>_))', '^(?P<path>\S+)-(?P<line>\d+)-(?P<end>\d+) \(\d+-\d+\): *']
end: ['</blockquote></details>\s*</blockquote></details>', '<summary>[^<\w]*Review (?:details|info)</summary>']
