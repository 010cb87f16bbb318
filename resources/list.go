package resources

import (
	"cmp"
	"context"
	"path"
	"slices"

	"terraform-provider-zvirt/schema"
)

// Listing finds existing objects of a resource type, for `terraform query`. F is its filter.
type Listing[F any] struct {
	Resource Kind
	Noun     string
	Filter   schema.Of[F]
	// Find returns the objects that pass the filter. The ID of each is its import id.
	Find func(ctx context.Context, engine *Engine, filter F) ([]Candidate, error)
}

// Lister is a Listing as the protocol server sees it.
type Lister interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	ListObjects(ctx context.Context, engine *Engine, filter schema.Data, d *schema.Diagnostics) []Candidate
}

// TypeName implements Lister.
func (l *Listing[F]) TypeName() string { return l.Resource.TypeName() }

// Object implements Lister.
func (l *Listing[F]) Object() *schema.Object { return l.Filter.Object }

// ValidateConfig implements Lister.
func (l *Listing[F]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	l.Filter.Validate(config, d)
}

// ListObjects implements Lister. The order is stable: by name, then by id.
func (l *Listing[F]) ListObjects(ctx context.Context, engine *Engine, filter schema.Data, d *schema.Diagnostics) []Candidate {
	var found []Candidate
	err := errNotConnected
	if engine.IsConnected() {
		found, err = l.Find(ctx, engine, l.Filter.Load(filter))
	}
	if err != nil {
		report(d, listing, l.Noun, "", err)
	}
	slices.SortFunc(found, func(a, b Candidate) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return found
}

// NamePattern declares the filter on names that listings and plural data sources share.
func NamePattern(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "name_pattern", "Only objects whose whole name matches this pattern, in which `*` stands for any text and `?` for one character. Case matters.",
		schema.MaxLength(maxImportID), schema.Satisfies(func(pattern string) bool {
			_, err := path.Match(pattern, "")
			return err == nil
		}, `must be a pattern such as "web-*", with each "[" closed`))
}

// MatchesPattern applies a NamePattern. An unset one lets all names pass.
func MatchesPattern(pattern schema.String, name string) bool {
	matches, _ := path.Match(pattern.Get(), name)
	return matches || !pattern.IsKnown()
}

// Passes applies a filter on an exact value. An unset one lets all pass.
func Passes[T comparable](filter schema.Value[T], value T) bool { return filter.Or(value) == value }
