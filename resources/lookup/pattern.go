package lookup

import (
	"path"
	"regexp"

	"terraform-provider-zvirt/schema"
)

// NamePattern declares the filter on names that listings and plural data sources share.
func NamePattern(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "name_pattern", "Only objects whose whole name matches this pattern, "+
		"in which `*` stands for any text and `?` for one character. Case matters.",
		schema.MaxLength(MaxID), schema.Satisfies(func(pattern string) bool {
			_, err := path.Match(pattern, "")
			return err == nil
		}, `must be a pattern such as "web-*", with each "[" closed`))
}

// term is one part of a pattern: an escape, a class or a character.
var term = regexp.MustCompile(`(?s)\\.|\[(?:\\.|[^\]\\])*\]|.`)

// MatchesPattern applies a NamePattern. An unset one lets all names pass.
// The syntax is that of path.Match, whose wildcards would stop at a slash.
func MatchesPattern(pattern schema.String, name string) bool {
	terms := term.FindAllString(pattern.Or("*"), -1)
	// fits[i] tells whether the first i terms match the name so far.
	fits := make([]bool, len(terms)+1)
	fits[0] = true
	for i, t := range terms {
		fits[i+1] = fits[i] && t == "*"
	}
	for _, letter := range name {
		next := make([]bool, len(fits))
		for i, t := range terms {
			if t == "*" {
				next[i+1] = next[i] || fits[i+1]
			} else if fits[i] {
				matches, _ := path.Match(t, string(letter)) // the pattern has been validated
				next[i+1] = matches || t == "?"
			}
		}
		fits = next
	}
	return fits[len(terms)]
}
