package search

import (
	"regexp"
	"slices"
	"strings"
)

// Fields names what can be searched. A field may have several values.
type Fields[T any] map[string]func(T) []string

// Options are the request parameters that go with a query.
type Options struct {
	CaseSensitive bool
	Max           int  // negative for no limit
	FirstPageOnly bool // later pages are empty
}

// Run returns the page of items that the query selects, in their given order
// unless the query sorts them.
func Run[T any](text string, items []T, fields Fields[T], options Options) []T {
	q, ok := parse(text)
	key := fields[q.sortBy]
	if !ok || q.sortBy != "" && key == nil || q.page > 1 && options.FirstPageOnly {
		return nil
	}
	alternatives := make([][]func(T) bool, len(q.alternatives))
	for i, conditions := range q.alternatives {
		for _, c := range conditions {
			alternatives[i] = append(alternatives[i], test(c, fields, options.CaseSensitive))
		}
	}
	var found []T
	for _, item := range items {
		fails := func(test func(T) bool) bool { return !test(item) }
		if slices.ContainsFunc(alternatives, func(all []func(T) bool) bool { return !slices.ContainsFunc(all, fails) }) {
			found = append(found, item)
		}
	}
	if key != nil {
		slices.SortStableFunc(found, func(a, b T) int { return slices.Compare(key(a), key(b)) })
		if q.descending {
			slices.Reverse(found)
		}
	}
	size := options.Max
	if size < 0 {
		size = len(found)
	}
	start := min((q.page-1)*size, len(found))
	return found[start:min(start+size, len(found))]
}

func test[T any](c condition, fields Fields[T], caseSensitive bool) func(T) bool {
	if c.operator == "" {
		c = condition{"name", "=", "*" + c.value + "*"}
	}
	values := fields[c.field]
	if values == nil || c.operator != "=" && c.operator != "!=" {
		return func(T) bool { return false }
	}
	matches := matcher(c, caseSensitive)
	return func(item T) bool { return slices.ContainsFunc(values(item), matches) == (c.operator == "=") }
}

func matcher(c condition, caseSensitive bool) func(string) bool {
	// Ids are compared as UUIDs, so they know no wildcard and no case.
	if c.field == "id" || strings.HasSuffix(c.field, ".id") || c.field == "_vmt_id" {
		id := strings.ToLower(c.value)
		return func(value string) bool { return value == id }
	}
	if c.field == "vm_names" { // a list, in which a whole name is looked up
		return func(value string) bool {
			return value == c.value || !caseSensitive && strings.EqualFold(value, c.value)
		}
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(c.value, "?")), `\*`, ".*")
	if c.operator == "!=" {
		pattern = strings.ReplaceAll(pattern, "_", ".")
	}
	flags := "(?is)"
	if caseSensitive {
		flags = "(?s)"
	}
	return regexp.MustCompile(flags + "^" + pattern + "$").MatchString
}

// OnlyIDs returns the ids of a query of the form "id=a or id=b", which a
// caller can look up instead of offering Run every item.
func OnlyIDs(text string) (ids []string, ok bool) {
	q, ok := parse(text)
	for _, all := range q.alternatives {
		if len(all) != 1 || all[0].field != "id" || all[0].operator != "=" {
			return nil, false
		}
		ids = append(ids, strings.ToLower(all[0].value))
	}
	return ids, ok
}
