package bots

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// patterns are alternatives, of which the earlier one wins.
type patterns []*regexp.Regexp

// match is where a pattern matched, with the text of its named groups. What follows it starts at rest.
type match struct {
	start, end, rest int
	groups           groups
}

type groups map[string]string

func (g groups) number(name string) int {
	n, _ := strconv.Atoi(g[name]) // a group that is absent is 0
	return n
}

// fill adds the groups that g lacks.
func (g groups) fill(more groups) {
	for name, value := range more {
		if g[name] == "" {
			g[name] = value
		}
	}
}

func (p patterns) matches(text string) bool {
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

func (p patterns) first(text string) (match, bool) {
	for _, pattern := range p {
		if found := find(pattern, text, 1); len(found) > 0 {
			return found[0], true
		}
	}
	return match{}, false
}

func (p patterns) remove(text string) string {
	for _, pattern := range p {
		text = pattern.ReplaceAllString(text, "")
	}
	return text
}

// find returns up to limit matches, or all for -1.
func find(pattern *regexp.Regexp, text string, limit int) []match {
	var found []match
	for _, at := range pattern.FindAllStringSubmatchIndex(text, limit) {
		m := match{start: at[0], end: at[1], rest: at[1], groups: groups{}}
		for i, name := range pattern.SubexpNames() {
			switch {
			case name == "" || at[2*i] < 0:
			case name == "text":
				m.rest = at[2*i]
			default:
				m.groups[name] = strings.TrimSpace(text[at[2*i]:at[2*i+1]])
			}
		}
		found = append(found, m)
	}
	return found
}
