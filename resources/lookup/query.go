// Package lookup finds existing objects: for data sources, imports and lists, and to tell that a name is taken.
package lookup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxCandidates is how many objects a message lists.
const maxCandidates = 20

// Candidate is an object that a lookup could mean.
type Candidate struct {
	ID, Name string
	// Where tells objects of one name apart, as in "in data center Default".
	Where string
}

// Query finds exactly one object, by ID if that is set and by its exact Name otherwise.
type Query struct {
	Noun, ID, Name string
	// Cure says how to choose among several.
	Cure string
}

// Among returns the one match. Its error lists the candidates.
func (q Query) Among(candidates []Candidate) (Candidate, error) {
	matches := slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool {
		return q.ID != "" && c.ID != q.ID || q.ID == "" && c.Name != q.Name
	})
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return Candidate{}, fmt.Errorf("%d are named %q. %s\n%s", len(matches), q.Name, q.Cure, q.list(matches))
	}
	missing := fmt.Sprintf("no %s that this user can see is named %q", q.Noun, q.Name)
	if q.ID != "" {
		missing = fmt.Sprintf("no %s that this user can see has the id %s", q.Noun, q.ID)
	}
	if len(candidates) == 0 {
		return Candidate{}, errors.New(missing)
	}
	return Candidate{}, fmt.Errorf("%s. Names match exactly, in case too. There are:\n%s", missing, q.list(candidates))
}

// Find is Among for any kind of object. It takes the result of a listing as it comes.
func Find[T any](q Query, objects []T, err error, describe func(T) Candidate) (T, error) {
	if err != nil {
		return *new(T), err
	}
	candidates := Candidates(objects, describe)
	found, err := q.Among(candidates)
	if err != nil {
		return *new(T), err
	}
	return objects[slices.Index(candidates, found)], nil
}

// Candidates describes objects for a lookup.
func Candidates[T any](objects []T, describe func(T) Candidate) []Candidate {
	candidates := make([]Candidate, len(objects))
	for i, object := range objects {
		candidates[i] = describe(object)
	}
	return candidates
}

// list puts first the names that differ from the wanted one only in case.
func (q Query) list(candidates []Candidate) string {
	distance := func(c Candidate) int {
		if strings.EqualFold(c.Name, strings.TrimSpace(q.Name)) {
			return 0
		}
		return 1
	}
	sorted := slices.SortedFunc(slices.Values(candidates), func(a, b Candidate) int {
		return cmp.Or(distance(a)-distance(b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	var text strings.Builder
	for _, c := range sorted[:min(len(sorted), maxCandidates)] {
		text.WriteString("\n" + strings.TrimRight(fmt.Sprintf("  %q (%s) %s", c.Name, c.ID, c.Where), " "))
	}
	if more := len(sorted) - maxCandidates; more > 0 {
		fmt.Fprintf(&text, "\n  and %d more", more)
	}
	return text.String() + "\n"
}

// Where returns a copy of objects, which the client shares, with only the wanted ones.
func Where[T any](objects []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(objects), func(object T) bool { return !wanted(object) })
}
