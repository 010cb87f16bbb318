package search

import (
	"regexp"
	"strconv"
	"strings"
)

type query struct {
	alternatives [][]condition // "and" binds tighter than "or"
	sortBy       string
	descending   bool
	page         int
}

// condition without an operator is free text.
type condition struct{ field, operator, value string }

var (
	conditionSyntax = regexp.MustCompile(`^(?:([\w.]+)\s*(!=|<=|>=|=|<|>)\s*)?("[^"]*"|[^\s"=<>!]+)(?:\s+|$)`)
	joinerSyntax    = regexp.MustCompile(`(?i)^(and|or)\s+`)
	tailSyntax      = regexp.MustCompile(`(?i)^(?:sortby\s+(\w+)(?:\s+(asc|desc))?\s*)?(?:page\s+([1-9]\d*))?$`)
)

func parse(text string) (query, bool) {
	q := query{alternatives: [][]condition{nil}, page: 1}
	if strings.ContainsAny(text, "';") {
		return q, false
	}
	text = strings.TrimSpace(text)
	for first := true; ; first = false {
		if tail := tailSyntax.FindStringSubmatch(text); tail != nil {
			q.sortBy, q.descending = strings.ToLower(tail[1]), strings.EqualFold(tail[2], "desc")
			if page, err := strconv.Atoi(tail[3]); err == nil {
				q.page = page
			}
			return q, true
		}
		if joiner := joinerSyntax.FindStringSubmatch(text); joiner != nil && !first {
			text = text[len(joiner[0]):]
			if strings.EqualFold(joiner[1], "or") {
				q.alternatives = append(q.alternatives, nil)
			}
		}
		m := conditionSyntax.FindStringSubmatch(text)
		if m == nil {
			return q, false
		}
		last := &q.alternatives[len(q.alternatives)-1]
		*last = append(*last, condition{strings.ToLower(m[1]), m[2], strings.Trim(m[3], `"`)})
		text = text[len(m[0]):]
	}
}
