package schemas

import "list"

// A reviewer that is a hosted bot: what it wrote on the pull request is its review.
#BotConfig: {
	// A built-in profile, such as coderabbit, or any name for a profile of your own.
	bot?: #Name
	// The accounts that it writes from, in place of the profile's logins. They count whatever their type.
	accounts?: [...#Name]
	// Each key takes the place of the built-in profile's.
	profile?: #Bot
}

// Regular expressions, in which ^ and $ match at each line. They never see the inside of a fenced block.
#Patterns: [...#Path] & list.MaxItems(100)

// How one bot writes. Most keys hold regular expressions, whose named groups pick out the parts of a comment.
#Bot: {
	// The accounts that it writes from. The forge must not call them a person's.
	logins?: [...#Name]
	// How to ask it for a review, as advice in a message.
	rerun?: #Title

	// Text that is removed before anything is read.
	strip?: #Patterns
	// The summaries of <details> blocks that are removed whole.
	hide?: #Patterns
	// A text that is neither a finding nor a review, such as an answer in a chat.
	ignore?: #Patterns

	// The bot will not review, with the cause in the group reason if it gives one. It is tried before running and finished.
	refused?: #Patterns
	// The bot is still at work.
	running?: #Patterns
	// The bot has completed a review.
	finished?: #Patterns
	// The commit that it speaks of, in the group commit.
	commit?: #Patterns
	// For a bot that writes nothing else: an inline comment shows that it finished on that commit.
	inline_only?: bool

	// The parts of a finding, in the groups level, title, rule and category. Each pattern is tried once, in order, and
	// what it matches is removed. Without a title, the first sentence is taken.
	fields?: #Patterns
	// A finding's places, in the groups path, line and end.
	places?: #Patterns
	// A finding that the bot calls fixed, with the fixing commit in the named group commit, if there is one.
	addressed?: #Patterns
	// What its words for a level mean, by the word in lower case, where the common scale does not say.
	levels?: [string]: {
		// Our severity for the word.
		severity!: #Severity
		// The word that policy sees, in place of a sign.
		name?: #Name
		// The origin that the word implies.
		origin?: #Origin
	}

	// The start of a list of findings in a review or a comment, with the groups level and count if it has them.
	section?: #Patterns
	// The heading of one file's findings in a section, with the group path.
	file?: #Patterns
	// The start of a finding in a section. It may have the named groups of the keys fields and places. The group thread
	// names a thread that the item only rates. Its text starts at the group text, or else after the match.
	item?: #Patterns
	// The end of a section.
	end?: #Patterns
}

// Where a hosted bot made a finding.
#Posted: {
	// What tells it from the bot's other findings, from run to run.
	key!: #Name
	// Its thread. A finding in the body of a review or a comment has none.
	thread?: #Name
	url?:    string
	// The commit that its locations are in.
	head?: #Name
	// The bot has marked it as addressed.
	addressed?: bool
	// Its code as it was in that commit, one for each location.
	anchors?: [...#Anchor] & list.MaxItems(50)
	// The engine sets these: that commit is not the head, and the code has since changed in substance.
	earlier?:      bool
	code_changed?: bool
}
