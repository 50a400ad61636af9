package markdown

import (
	"regexp"
	"strings"
	"sync"
)

// The patterns of this file are the vocabulary for sentences. They are matched against plain text.

const (
	faultNouns = `(?:issues?|findings?|problems?|concerns?|blockers?|bugs?|defects?|vulnerabilit(?:y|ies)|regressions?|flaws?|violations?)`
	gravity    = `(?:critical|blocking|blockers?|important|high|major|serious|severe|must[ -]fix|p[01])`
	numeral    = `\d{1,4}|an?|one|two|three|four|five|six|seven|eight|nine|ten|several|multiple`
	someWords  = `(?: [\w/-]+,?)`
	harms      = `inject(?:ion|able)|vulnerab\w+|exploit\w*|xss|csrf|ssrf|rce|traversal|bypass\w*|leak(?:s|ed)?|races?|deadlocks?|crash(?:es)?|` +
		`panics?|overflows?|corrupt\w*|data loss|data is lost|use.after.free|infinite loop|plaintext|(?:stored|logged|sent) in (?:plain|clear) text|` +
		`unauthenticated|dereference|security hole`
	parties = `(?:user|tenant|customer|account|project|org(?:ani[sz]ation)?|team)s?`
	merging = `(?:merg(?:e|ed|ing)|ship(?:ped|ping)?|land(?:ed|ing)?)`
)

// anyOf compiles on first use. These patterns are slow to compile, and most runs read no prose.
func anyOf(patterns ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) })
}

// That there is nothing to report.
var (
	none = anyOf(`^(?:all (?:clear|good)|not applicable|(?:i )?(?:(?:found|see|have) none|(?:did not|didn't) (?:find|identify|see) any)` +
		`|(?:none|nothing|n/a|nil)(?: (?:st(?:ood|ands) out|of (?:note|concern)|notable|serious|worth \w+|at this (?:level|severity|time|stage)|(?:in|for|from) th(?:is|e) \w+|` +
		`to (?:report|raise|flag|note|fix|add)|that i (?:could )?\w+|was|were|found|identified|noted|detected|observed|remains?|remaining|` +
		`outstanding|new|critical|important|blocking|major|significant|required|needed|here|this round))*` +
		`|(?:no|zero|0)(` + someWords + `{0,6}?) (?:` + faultNouns + `|suggestions?|nits|items|risks?|(?:review )?comments(?: generated)?|` +
		`(?:changes|action|fixes) (?:required|needed|requested))` +
		`(?: (?:at|in|for|to|from|with|that|was|were|are|have|has|found|identified|noted|detected|observed|remains?|remaining|here|this|worth|` +
		`introduced|reported|or|and|above|requiring|meets?|met)\b[^.!;:(—–]*)?)\s*(?:$|[.!;:,(—–]|- |\p{So})`)
	foundNone = anyOf(
		`(?:^|[.!:;,—–] |\b(?:i|we|review|and|there) (?:have )?)(?:(?:found|identified|see|saw|have|are|were) no|`+
			`(?:did not|didn't|do not|don't|could not|couldn't) (?:find|identify|see|spot) (?:any|an?))`+someWords+`{0,5}? `+faultNouns,
		`[.!:—–] no`+someWords+`{0,4}? `+faultNouns+`(?: were| was)?(?: found| identified| detected|\.| \p{So}|$)`,
		`(?:^|[.!] )(?:none of (?:these|them) (?:blocks?|is blocking|are blocking)|all (?:\w+ ){1,2}are non-blocking)`,
		`\bgenerated no (?:new )?comments|(?:^|[.,] |\band )nothing (?:stood|stands) out[.!]`,
	)
	checking    = anyOf(`\b(?:reviewed|checked|verified|confirmed|examined|correctly|properly)\b`)
	preposition = anyOf(` (?:for|of|against|on|to|in|when|about|that|with)\b`)
	reservation = anyOf(`\b(?:except|apart from|aside from|other than|besides|however|but|beyond)\b`)
)

// That something is right. "No leaks" is praise, and "No timeout" is not.
var (
	praise = anyOf(
		`^\W*(?:n/a|ok|pass(?:ed)?|verified|confirmed|checked)\b|[✅✓✔☑👍]|(?:^|:)\W*(?:no|none|n/a|ok|pass(?:ed)?|yes)(?:$|[^\w ]| [^\w])`,
		`\b(?:correctly|properly|good|great|nice|excellent|solid|sound|clean(?:ly)?|fine|safe(?:ly)?|appropriate(?:ly)?|well[ -]\w+ed|`+
			`(?:is|are|looks?) correct|prevent(?:s|ed|ing)|avoids|protect(?:s|ed)|guards|fixes|acceptable|unaffected|unchanged|negligible)\b`,
		`\bnot (?:a concern|an issue|applicable|vulnerable|affected)\b|^\W*nothing\b[^.]*\b(?:new|else|found|to|chang\w+)\b`,
		`\bno (?:[\w-]+ ){0,3}(?:(?:`+harms+`|`+faultNouns+`|risks?|secrets|credentials|impact|overhead|changes?)(?:$|[^\w ]| [^\w]| (?:\w+ed|is|are|was|were|in|to|of|or|and|found|risks?|`+faultNouns+`)\b))`,
		`\bno (?:new|extra|additional|unnecessary|unsafe|breaking|obvious|hard-?coded|sensitive|dead)\b`,
	)
	denial = anyOf(
		`\b(?:not|never|isn't|aren't|doesn't|don't|fails? to|should|must|needs?|would be|without|cannot)\b[^.;:]{0,40}`+
			`\b(?:correctly|properly|good|sound|clean(?:ly)?|safe(?:ly)?|appropriate(?:ly)?|well|protected|prevented)\b`,
		`[❌✗✘]`,
	)
)

// That something is wrong.
var (
	// fault is wording that often tells of something wrong.
	fault = anyOf(
		`\b(?:not|never|cannot|without|missing|lacks?|fail(?:s|ed|ing)?|wrong(?:ly)?|incorrect(?:ly)?|broken|breaks?|bugs?|ignor(?:es|ed)|unsafe|`+
			`unchecked|unhandled|unbounded|silently|stale|hard-?coded|should|must|needs?|throws?|los[et]s?|invalid|inconsistent|mismatch|fixme)\b`,
		`n't\b|[⚠❌✗✘🐛]|^\W*(?:no|none of|error)\b`,
	)
	// damage is the part of it that a description of a change seldom has.
	damage = anyOf(`\b(?:(?:is|are|be|gives?|returns?)(?: the| a)? (?:wrong|incorrect|broken|lost)|silently|incorrectly|wrongly|never|breaks)\b`)
	// complaint is the part of it that says that something does not work, or what follows from a change.
	complaint = anyOf(`\b(?:(?:does|do|will|can)(?: not|n't|not) (?:work|run|start|check)|throws|fails|which means|any (?:user|caller|one)|anyone)\b`)
	// harm names a grave kind of fault.
	harm = anyOf(`\b(?:` + harms + `)\b`)
	// graveFault rates a fault within a sentence.
	graveFault = anyOf(
		`(?:^|[^\w-])(?:critical|blocking|major|serious|severe|fatal)(?: [\w-]+)? (?:`+faultNouns+`|errors?|gaps?)\b`,
		`\b(?:critical|high)[ -]severity\b|\bseverity\W{1,4}`+gravity+`\b|\b(?:is|are) (?:a )?(?:blockers?|showstoppers?|deal.?breakers?)\b`,
		`\b(?:must|needs? to|has to|have to) be fixed\b|\bneeds fixing\b|\bhigh[ -](?:impact|risk) `+faultNouns,
	)
	// ownBlocker is a finding that calls itself a blocker.
	ownBlocker = anyOf(`\bthis (?:one )?is (?:a )?(?:must[ -]fix|blocker|merge blocker)\b|\b(?:must|has to) be (?:fixed|addressed|resolved) before ` + merging)
	// waived says of a list that it holds no blocker.
	waived = anyOf(`\b(?:none|nothing|neither)(?: (?:of|them|these|which|is|are|a))* ` + gravity + `\b[^.,;]{0,12}$`)
	// urgent is a title whose list cannot wait.
	urgent = anyOf(`\b(?:immediate(?:ly)?|(?:top|highest) priorit\w+|missing|failures|deviations|discrepancies|unmet|not (?:implemented|met)|before (?:` + merging + `|release|launch|production|deploy\w*)|pre-merge|priority [01])\b`)
	// oneFault is a title over the account of a single fault.
	oneFault = anyOf(`^\W*(?:(?:the|an?|one|real|main|correctness|logic) )*(?:bug|regression|thing to fix)\W*$|^\W*priority [01]\b`)
	// deadline is a title that says when to act, and not what is wrong.
	deadline = anyOf(`^\W*(?:fix|address|do|resolve) (?:(?:these|them|first) )?(?:before|this|next|when|in the next|soon|as soon)\b`)
	// unmended marks an item that stands among those that are mended.
	unmended = anyOf(`❌|^\W*(?:still|remaining|unresolved|outstanding)\b|\b(?:partially|partly|not(?: yet| fully)?) (?:fixed|resolved|addressed)`)
	// persisting says that an earlier finding was put off, or is there as before.
	persisting = anyOf(
		`\bstill (?:present|there|open|missing|broken|unfixed|the case|applies|stands|reproduces)\b|\bi (?:can )?still (?:see|get|reproduce)\b`,
		`\bfix is (?:incomplete|partial|wrong)|\b(?:does not|doesn't|did not|didn't) (?:fix|address|resolve|change) (?:this|it)\b`,
		`(?:[:|(—–]|^)\W*(?:deferred|postponed|pending|to ?do|in progress|won't fix|wontfix)(?:$|[^\w -]| [^\w]| to | until )|^status: \W*unchanged`,
	)
	// failedCheck says that a build, a test or a requirement fails.
	failedCheck = anyOf(
		`[❌✗✘]|^\W*fail(?:ed)?:|[|:] ?(?:fail|failed|failing|not met|not implemented)(?: ?[|(—–]|\.?$)|\b[1-9]\d* (?:tests? )?(?:failed|failing)(?:[,.;)]|$| in )|\| missing \|`,
		`\bbreaks the build\b|\b(?:does not|doesn't|fails to) (?:compile|build)(?:[.,:;]|$| on )|^\W*(?:the )?(?:tests?|build|ci|suite|x+\x60) (?:fails?|is red|are failing)(?:[.:]| on )`,
	)
	excuse   = anyOf(`pre-?existing|unrelated|flaky|sandbox|environment|without the|before the|on main|as expected|mutat|revert`)
	lowScore = anyOf(`^\W*(?:overall )?(?:score|grade|rating): (?:[0-5](?:\.\d)? ?/ ?10|[df])\b`)
	// failedRun is a test runner's line for a failure.
	failedRun = anyOf(`(?m)^\s*(?:--- )?FAIL(?:ED)?\b|\b[1-9]\d* (?:failed|failing)(?:[,.;)]|$| in )`)
)

// That something goes wrong for those who run the code. These are outcomes, since causes can be told in any words.
var (
	// mishap is seldom meant, wherever it stands.
	mishap = anyOf(
		`\b(?:reachable|accessible|callable|exposed|open) (?:without (?:any )?(?:auth|log)|to the (?:world|internet))`,
		`\b(?:passwords?|secrets?|credentials|(?:api|private) keys?|(?:session|access|auth) tokens?) (?:(?:is|are|gets?) (?:now |still |also )?(?:logged|committed|printed|exposed|hard-?coded|leaked)|ends? up in)\b`,
		`\b(?:verification|authentication|authorization|auth check) is (?:turned off|disabled|skipped)|\b(?:expired|forged|revoked) \w+ (?:is|are) (?:still )?accepted`,
		`\b(?:allow(?:s|ing)|caus(?:es|ing)|leads? to|(?:open|vulnerable) to)(?: (?:an?|sql|command|remote|path|stored|arbitrary))* (?:injection|xss|traversal|code execution|data (?:loss|corruption)|deadlock|crash)\b`,
		`\b(?:corrupts|overcharg(?:es|ed)|will (?:delete|remove|drop|wipe|erase) (?:every|the (?:whole|entire)))\b|\b(?:charg|bill|refund)\w*(?: (?:the|a|each) \w+)? twice\b`,
		`\b(?:(?:app|application|server|service|page|this) (?:crashes|panics|deadlocks|segfaults|hangs)|will(?: all)? (?:crash|deadlock|hang)|(?:returns|produces) (?:the |an? )?(?:wrong|incorrect))\b`,
	)
	// illEffect is as often part of a design, and so counts only as a consequence: after "so", "which" and the like.
	illEffect = anyOf(
		`\b(?:(?:another|other|first|previous|wrong) `+parties+`'|(?:of|to) (?:any )?(?:an)?other `+parties+`\b|(?:each other|someone else)'s|(?:anyone|attackers?|any (?:script|visitor)(?: \w+){0,3}) can (?:read|see|access|download|delete|modify|buy|forge|steal|log in)\b)`,
		`\b(?:(?:is|are|be|gets?) (?:\w+ly )?(?:lost|corrupted|wiped|destroyed|exhausted|gone for|wrong|incorrect)|loses|silently (?:drops|discards|overwrites)|gets? the wrong)\b`,
		`\b(?:(?:hangs?|blocks?|loops?|spins?) forever|always (?:passes|fails|throws)|runs? out of (?:memory|connections)|takes? (?:\w+ ){1,2}down|will(?: all)? break)\b`,
	)
	// standing raises a blocker of this review, and not one that the change mends.
	standing = anyOf(`(?:\bthere(?: is|'s| are)|\bintroduces|(?:^\W*|\. )one)(?: an?| one| two)?(?: new)? (?:critical|blocking|serious|severe)(?: \w+)? (?:` + faultNouns + `|comment)\b`)
	// singledOut announces one fault, and gives it no rating.
	singledOut = anyOf(`^\W*(?:(?:the|my) )?(?:one|only|main|biggest)(?: real)? (?:problem|bug)\b|\bi still see\b|\bis still (?:missing|broken|wrong)\b`)
	// tolerated shows that a mishap is past, prevented, meant, or known and thought small.
	tolerated = anyOf(
		`\b(?:before|without) (?:this|the (?:change|fix|patch|pr))|\b(?:previous(?:ly)?|former(?:ly)?|old code|used to|on main|no longer|fix(?:es|ed)?|root cause|the bug|pre-?existing|unrelated)\b`,
		`\b(?:intended|intentional(?:ly)?|deliberate(?:ly)?|by design|on purpose|expected|documented|fine|acceptable|harmless|unlikely|rare(?:ly)?|theor\w+|`+
			`minor|low|medium|nits?|non-blocking|not a blocker|follow-up|tests? (?:\w+ )?(?:covers?|that)|rejected|refused|denied|40[134])\b`,
	)
	// background is a title under which a review tells what was wrong before the change.
	background = anyOf(`\b(?:problem|bug|cause|background|context|motivation|before|repro\w*|threats?|attacks?|scenarios?)\b`)
)

// That a sentence only says what the change or its reviewer did, or is a courtesy.
var narration = anyOf(
	`^\W*(?:overall,? )?(?:(?:this|the) (?:[\w-]+ )?(?:pr|pull request|change|changes|patch|commit|commits|branch|diff|review)|it|this) (?:\w+ly |also )?\w+\b`,
	`^\W*(?:add|introduc|implement|refactor|replac|mov|renam|updat|extract|bump)(?:s|es)\b`,
	`^\W*(?:(?:i|we)(?:'ve| have)? )?(?:reviewed|read|ran|looked|checked|tested|went through|generated)\b`,
	`^\W*(?:thanks|thank you|let me know|feel free|happy to|here(?:'s| is| are)|below)\b|\b(?:nits?|nitpicks?|minor|optional|cosmetic|suggestions?)\b`,
)

// That the writer objects, accepts, or did not see the code.
var (
	refusal = anyOf(
		`(?:^|[.:;,!—]\s|\b(?:but|so|please|i|i am|i'm|i would|i'd)\s)(?:do not merge|don't merge|request(?:ing)? changes)`+
			`(?: (?:this|it|yet|until|before|as.is|because)\b|[.:;,!]| —|$)`,
		`\b(?:must not|should not|shouldn't|cannot|can't) (?:be )?(?:merged?|ship|shipped)(?: (?:as|until|before|yet|in its|without|like)\b|[.;,!]|$)`,
		`(?:\bnot|n't) (?:yet )?(?:safe|ready) (?:to|for) (?:merge|ship|be merged|production)|^(?:this|it) is not ready(?:[.,:;]| yet)`,
		`\bi(?: cannot| can't| would not| wouldn't| do not| don't) (?:approve|merge|ship|recommend merging|sign off)|\bhold off (?:on )?`+merging,
		`\b(?:must|needs? to|has to|have to) be (?:fixed|addressed|resolved) (?:before|prior to) (?:merg|this|it|we|ship)|\b(?:this|that|it) (?:must|has to|should be fixed)(?: \w+){0,3} before merg`,
		`(?:(?:^|[.,] |\bbut )please|\byou must) (?:fix|address|resolve|add|remove|correct|handle|revert)\b[^.]{0,80} before (?:(?:this|it|we|you) (?:is )?)?(?:`+merging+`|goes)|\b(?:which|this|it) blocks (?:the )?merg`,
		`^\W*(?:merge|ship)[:?] no\b|\bi (?:don't|do not) think (?:this|it) (?:can|should) (?:go in|be merged|merge|ship|land)`,
		`\bi(?:'m| am) blocking\b|^-1(?: from me|[.,:]|$)`,
	)
	acceptance = anyOf(
		`\b(?:is|are|looks?|it's|and) (?:ready|safe|good|fine|ok) (?:to|for) merge\b|\bi(?: would|'d)? (?:approve|recommend (?:merging|approval|approving))\b`,
		`(?:^|[.!] )(?:lgtm|approv(?:e|ed|ing)|ready to merge|ship it)(?: for merge)?\W*$`,
		`^\W*(?:overall,? )?(?:this|it) looks (?:good|great)(?: to me)?\W*$`,
	)
	aboutNothing = anyOf(`\b(?:nothing|none|no ` + faultNouns + `)\b[^.,;:—]*`)
	objection    = anyOf(
		`^\W*(?:not (?:quite|until|yet|there|ok|acceptable|(?:\w+[ -])?ready)|partial pass|den(?:y|ied)|send back|iterate|(?:major|minor) revision)`,
		`^\W*(?:needs?|requires?) (?:\w+ ){0,2}(?:work|revisions?|changes|fixes|pass|round)\b|^\W*(?:fix|blocking|concerns)\W*$`,
		`(?:^|, )(?:significant|major|substantial) (?:rework|work|changes|revisions?) (?:is |are )?(?:needed|required)`,
		`(?:^\W*(?:fix|address|resolve)|\b(?:should be|must be|recommend (?:fix|address|resolv)ing))\b[^.]* before (?:this is )?`+merging,
	)
	conditional = anyOf(`\b(?:once|after|if|when|until|provided|pending|with (?:\w+ ){0,3}(?:fix|chang|address)\w*)\b|\?`)
	// condition turns an approval into a request for changes.
	condition = anyOf(
		`^\W*conditional|\bwith (?:\w+ )?(?:conditions?|required (?:change|fix))\b`,
		`\b(?:once|after|pending|provided|subject to|contingent|long as|on condition)\b[^.]{0,80}\b(?:fix|address|resolv|correct|remov|add(?:ing|ed)\b)`,
	)
	// proviso is a condition in any words. One that only waits for routine asks for no change.
	proviso = anyOf(`^[\pL\W]{0,24}?\b(?:once|provided|as long as) (?:the|you|that|this|it)\b`)
	routine = anyOf(`\b(?:ci|pipeline|build|checks?|tests?|green|rebased?|squash\w*|merged|lands?|released)\b`)
	unread  = anyOf(
		`(?:^|[.!:,] |\b(?:i|we|reviewer) (?:was |am |were )?)(?:could not|couldn't|cannot|can't|unable to|not able to|wasn't able to|failed to|did not|didn't|(?:do not|don't) have) `+
			`(?:read|access|see|open|fetch|retrieve|load|review|inspect|examine|obtain|complete|perform|get)(?: to)? (?:the |this |any |your |a |of )*`+
			`(?:actual |full |changed |git |source )?(?:diff|patch|code|changes?|files|pull request|pr|repo|repository|review|anything)`+
			`(?:[.,;:!(]|$| (?:because|so|as|due|since|to|in this|for this|you|at all|contents?|under|and|or|from|[—(-]))`,
		`\b(?:reviewed|examined) nothing\b|\bnothing (?:was|could be) (?:reviewed|examined)|\bnothing to review`,
		`\bno (?:diff|code|changes|files) (?:was |were )?(?:provided|supplied|attached|to review)|\bplease (?:paste|provide|share) the (?:diff|code|patch|changes)`,
		`\b(?:diff|patch) (?:is|was|appears|came back)(?: to be)? (?:empty|unavailable|not available|not provided|missing[.,;]|truncated|unreadable|too large)`,
		`\b(?:diff|patch|code|files) could not be (?:read|accessed|loaded|retrieved)|\bi (?:only|just) (?:read|saw|looked at) the (?:pr |commit )?(?:title|description|message)`,
		`^\W*review (?:was )?(?:skipped|aborted|incomplete|not performed|timed out)|^\W*(?:output |response )?truncated\W*$`,
		`\bi ran out of (?:context|tokens|time|turns)|\bcontext(?: window)? ran out`,
		`\b(?:had|have|with) no access to the (?:diff|code|source|changes|files|repo)`,
		`\bi (?:have|had)(?: not|n't) (?:looked at|read|seen|reviewed) the (?:actual )?(?:diff|code|changes)(?:[.,;]|$)`,
		`\bbased (?:(?:only|solely) on the (?:pr |commit )?(?:title|description|message)|on the (?:pr |commit )?(?:title|description|message) (?:only|alone))`,
	)
	workaround = anyOf(`\b(?:instead|fell back|so i (?:used|read|reviewed (?:the|it|from)))\b`)
	outage     = anyOf(`(?i)^\W*(?:(?:api |http |fatal )?error\b\W{1,3}\s|fatal:|traceback \(|panic:|review failed|` +
		`you(?:'ve| have) (?:hit|reached|exceeded)|(?:rate|usage) limit (?:reached|exceeded))`)
)

// That a fault is not one that this review raises: the words before it deny or mend it, or those after it date it.
var (
	deniedBefore = anyOf(
		`\b(?:no|not|none|nothing|nobody|nor|never|cannot|without|against|previous(?:ly)?|prior|earlier|original|round|if|would|were|had|downgraded)\b|n't\b`,
		`\b(?:fix(?:es|ed|ing)|fix for|resolv(?:es|ed|ing)|address(?:es|ed|ing)|clos(?:es|ed)|corrects|prevent(?:s|ing)?|avoid(?:s|ing)?|eliminates|removes|patches|mitigates)\b`,
		`\b(?:check|look|examin|review|scann|search|test)(?:ed|ing|s)?\b.* for\b`,
	)
	settledAfter = anyOf(
		`^[^:]*\b(?:fixed|resolved|addressed|closed|gone|prevented|mitigated|downgraded|false positives?|(?:previous|prior|earlier|last|first) (?:round|review|pass)|round \d)\b`,
		`^(?: \w+){0,2}\W+(?:none|n/a|no|0)(?:$|[^\w ]| [^\w]| found)|^\W+not (?:possible|applicable|an? )|^ (?:detector|tests?|protection|prevention)\b`,
	)
	consequence = anyOf(`(?:, (?:so|which|and)| (?:allow|caus|enabl|lead)(?:s|es|ing))\b`)
	allMended   = anyOf(`^\W*(?:all|both|the following)\b[^.:]* (?:have been|were|are)(?: now)? (?:fixed|resolved|addressed):$`)
	pending     = anyOf(`\b(?:be|not|until|once) (?:yet )?(?:fixed|resolved|addressed)\b|\bwere (?:found|identified|detected)`)
)

// How findings are counted, and how sentences end.
var (
	countAfter = anyOf(`(?:^|[,;|·•(/.:] ?|\p{So}\W*)(` + gravity + `|` + faultNouns + `)(?:[ -](?:severity|priority|risk|` + faultNouns + `|found|count))*` +
		`(?: \([^()]*\))? ?[:=|(] ?(\d{1,4})(?:$|[,;|)·•/]|\.(?:\s|$)| [^\w]| ` + faultNouns + `| found)`)
	countBefore = anyOf(`(?:^|[\s(])(` + numeral + `) (?:\p{So} ?)?(?:(?:new|open|remaining|potential|real|actionable) )?` +
		`(?:(` + gravity + `)(?:[ -](?:severity|priority))?(?:(?: [\w-]+)? ` + faultNouns + `\b|$|[,.;:)/]| and | [|·•/+])|` + faultNouns + `\b)`)
	reporting = anyOf(`\b(?:found|identified|detected|complete)\b`)
	stop      = anyOf(`[.!?;]\s|,? (?:but|however),? `)
	dangling  = anyOf(`(?:\b(?:the|an|of|and|or|but|which|because|when|if|whose|than|its|their|into|from|will|would|can|could|should)|\sa|[,(])$`)
)
