package schema

import (
	"fmt"
	"slices"
)

// Diagnostic is an error or a warning for the user.
type Diagnostic struct {
	IsError bool
	Path    Path
	Summary string
	Detail  string
}

// Diagnostics collects what an operation has to tell the user.
type Diagnostics []Diagnostic

// Errorf adds an error.
func (d *Diagnostics) Errorf(at Location, summary, format string, args ...any) {
	*d = append(*d, Diagnostic{true, At(at), summary, fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (d *Diagnostics) Warnf(at Location, summary, format string, args ...any) {
	*d = append(*d, Diagnostic{false, At(at), summary, fmt.Sprintf(format, args...)})
}

// HasError reports whether any of them is an error.
func (d Diagnostics) HasError() bool {
	return slices.ContainsFunc(d, func(diagnostic Diagnostic) bool { return diagnostic.IsError })
}
