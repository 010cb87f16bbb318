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
	Outlook Outlook
}

// Outlook says whether what a diagnostic objects to will be gone by the time of the apply.
type Outlook uint8

// The outlooks, from the worst to the best.
const (
	Stays Outlook = iota
	MayClear
	Clears
)

// IsObstacle reports whether the diagnostic lets a plan pass, and stops the apply if it holds even then.
func (d Diagnostic) IsObstacle() bool { return d.Outlook != Stays }

// Diagnostics collects what an operation has to tell the user.
type Diagnostics []Diagnostic

// Errorf adds an error.
func (d *Diagnostics) Errorf(at Location, summary, format string, args ...any) {
	*d = append(*d, Diagnostic{true, At(at), summary, fmt.Sprintf(format, args...), Stays})
}

// Warnf adds a warning.
func (d *Diagnostics) Warnf(at Location, summary, format string, args ...any) {
	*d = append(*d, Diagnostic{false, At(at), summary, fmt.Sprintf(format, args...), Stays})
}

// Obstaclef adds what stands in a change's way today. A plan fails if it Stays, warns if it MayClear, and is silent if it Clears.
func (d *Diagnostics) Obstaclef(outlook Outlook, at Location, summary, format string, args ...any) {
	*d = append(*d, Diagnostic{outlook == Stays, At(at), summary, fmt.Sprintf(format, args...), outlook})
}

// HasError reports whether any of them is an error.
func (d Diagnostics) HasError() bool {
	return slices.ContainsFunc(d, func(diagnostic Diagnostic) bool { return diagnostic.IsError })
}
