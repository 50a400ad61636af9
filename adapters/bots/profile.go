package bots

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

//go:embed profiles/*.yaml
var files embed.FS

func profileNames() (names []string) {
	entries, _ := files.ReadDir("profiles") // it is embedded
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	return names
}

// bot is a configured reviewer with its profile, ready to read.
type bot struct {
	name, kind, rerun string
	logins, accounts  []string
	inlineOnly        bool
	levels            map[string]schemas.BotLevel

	strip, hide, ignore                patterns
	refused, running, finished, commit patterns
	fields, places, addressed          patterns
	section, file, item, end           patterns
}

// Configured returns the bots among a config's reviewers. The file and its content place each fault.
func Configured(reviewers []schemas.ReviewerConfig, file string, content []byte) (Set, error) {
	var set Set
	var problems schemas.Problems
	for i, reviewer := range reviewers {
		refuse := func(message string, keys ...string) {
			problems = append(problems, schemas.Problem{
				File: file, Line: schemas.Line(content, append([]string{"reviewers", strconv.Itoa(i)}, keys...)...),
				Field: fmt.Sprintf("reviewers[%d].%s", i, strings.Join(keys, ".")), Message: message,
			})
		}
		switch {
		case reviewer.Bot == "" && (reviewer.Profile != nil || reviewer.Accounts != nil):
			refuse("missing; accounts and profile describe a hosted bot, so name one", "bot")
		case reviewer.Bot != "" && (reviewer.Adapter != "" || reviewer.Command != nil || reviewer.Role != ""):
			refuse("a hosted bot runs elsewhere, so it has no adapter, command or role", "bot")
		case reviewer.Bot != "":
			set = append(set, newBot(reviewer, refuse))
		}
	}
	if problems != nil {
		return nil, problems
	}
	return set, nil
}

func newBot(config schemas.ReviewerConfig, refuse func(message string, keys ...string)) *bot {
	p, err := profileOf(config)
	if err != nil {
		refuse(err.Error(), "bot")
	}
	compile := func(key string, sources []string, groups ...string) (compiled patterns) {
		for i, source := range sources {
			pattern, err := compilePattern(source, groups)
			if err != nil {
				refuse(err.Error(), "profile", key, strconv.Itoa(i))
			}
			compiled = append(compiled, pattern)
		}
		return compiled
	}
	levels := map[string]schemas.BotLevel{}
	for _, word := range slices.Sorted(maps.Keys(p.Levels)) {
		levels[strings.ToLower(word)] = p.Levels[word]
	}
	parts, place := []string{"level", "title", "rule", "category"}, []string{"path", "line", "end"}
	return &bot{
		name: config.Name, kind: strings.ToLower(config.Bot), rerun: p.Rerun, logins: p.Logins, accounts: config.Accounts,
		inlineOnly: p.InlineOnly != nil && *p.InlineOnly, levels: levels,

		strip: compile("strip", p.Strip), hide: append(compile("hide", p.Hide), promptForModels), ignore: compile("ignore", p.Ignore),
		refused: compile("refused", p.Refused, "reason"), running: compile("running", p.Running),
		finished: compile("finished", p.Finished), commit: compile("commit", p.Commit, "commit"),
		fields: compile("fields", p.Fields, parts...), places: compile("places", p.Places, place...),
		addressed: compile("addressed", p.Addressed, "commit"),
		section:   compile("section", p.Section, "level", "count"), file: compile("file", p.File, "path"),
		item: compile("item", p.Item, slices.Concat(parts, place, []string{"thread", "text"})...), end: compile("end", p.End),
	}
}

// profileOf lays the config's keys over the built-in profile's.
func profileOf(config schemas.ReviewerConfig) (merged schemas.BotProfile, err error) {
	file := "profiles/" + strings.ToLower(config.Bot) + ".yaml"
	if data, missing := files.ReadFile(file); missing == nil {
		if err := schemas.Decode("bot", file, data, &merged); err != nil {
			return merged, err
		}
	} else if config.Profile == nil {
		return merged, fmt.Errorf("there is no profile %q; %s", config.Bot,
			suggest.Hint(config.Bot, profileNames(), "choose from "+strings.Join(profileNames(), ", ")+", or write one under profile"))
	}
	override, _ := json.Marshal(config.Profile) // it holds only text
	_ = json.Unmarshal(override, &merged)       // the type is the same
	switch {
	case len(merged.Logins)+len(config.Accounts) == 0:
		err = fmt.Errorf("nothing says who %q is; give accounts, or logins in its profile", config.Bot)
	case len(merged.Finished) == 0 && (merged.InlineOnly == nil || !*merged.InlineOnly):
		err = fmt.Errorf("%q could never finish; give finished in its profile", config.Bot)
	}
	return merged, err
}

func compilePattern(source string, groups []string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(source); err != nil {
		return nil, err
	}
	pattern := regexp.MustCompile("(?m)" + source)
	for _, name := range pattern.SubexpNames() {
		if name != "" && !slices.Contains(groups, name) {
			return nil, fmt.Errorf("the group %q means nothing here; %s", name, suggest.Hint(name, groups, "leave out its name"))
		}
	}
	if pattern.MatchString("") {
		return nil, fmt.Errorf("%q matches an empty text, and so any", source)
	}
	return pattern, nil
}
