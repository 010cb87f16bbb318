package contract

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

// element is a piece of an XML reply.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

// values returns the texts at a path such as "nic[name=nic1]/vnic_profile/@id". Brackets hold a condition.
func (e element) values(path string) (texts []string) {
	if path == "" {
		return []string{e.Text}
	}
	step, rest := cutOutsideBrackets(path, "/")
	if name, isAttribute := strings.CutPrefix(step, "@"); isAttribute {
		for _, attribute := range e.Attributes {
			if attribute.Name.Local == name {
				texts = append(texts, attribute.Value)
			}
		}
		return texts
	}
	parts := strings.Split(strings.ReplaceAll(step, "]", ""), "[")
	for _, child := range e.Children {
		fails := func(condition string) bool { return child.differs(condition) != "" }
		if child.XMLName.Local == parts[0] && !slices.ContainsFunc(parts[1:], fails) {
			texts = append(texts, child.values(strings.TrimPrefix(rest, "/"))...)
		}
	}
	return texts
}

// differs says how a condition fails, or "" if it holds. The values at a path are joined by commas.
//
//	path        there is a value
//	!path       there is none
//	path=text   the value is text
//	path~text   the value holds text
//	!path=text  it is not so, and likewise with ~
func (e element) differs(condition string) string {
	claim, negated := strings.CutPrefix(condition, "!")
	path, comparison := cutOutsideBrackets(claim, "=~")
	found := e.values(path)
	holds := len(found) > 0
	if text, ok := strings.CutPrefix(comparison, "="); ok {
		holds = holds && strings.Join(found, ",") == text
	} else if text, ok := strings.CutPrefix(comparison, "~"); ok {
		holds = holds && strings.Contains(strings.Join(found, ","), text)
	}
	if holds != negated {
		return ""
	}
	return fmt.Sprintf("want %q, got %q", condition, found)
}

// cutOutsideBrackets splits text before the first of the separators that is not in brackets.
func cutOutsideBrackets(text, separators string) (before, from string) {
	inside := false
	for i, letter := range text {
		switch {
		case letter == '[' || letter == ']':
			inside = letter == '['
		case !inside && strings.ContainsRune(separators, letter):
			return text[:i], text[i:]
		}
	}
	return text, ""
}
