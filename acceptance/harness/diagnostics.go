package harness

import (
	"encoding/json"
	"strings"
)

// Diagnostic is a warning or an error about a resource.
type Diagnostic struct {
	Severity, Summary, Detail, Address string
	Snippet                            struct{ Code string }
}

// Diagnostics reads the output of a run with -json, which unlike the text merges no warnings.
func (o Output) Diagnostics() []Diagnostic {
	var found []Diagnostic
	var whole struct{ Diagnostics []Diagnostic } // as validate prints them
	if json.Unmarshal([]byte(o.Text), &whole) == nil {
		return whole.Diagnostics
	}
	for line := range strings.Lines(o.Text) {
		var message struct{ Diagnostic *Diagnostic }
		if json.Unmarshal([]byte(line), &message) == nil && message.Diagnostic != nil {
			found = append(found, *message.Diagnostic)
		}
	}
	return found
}

// Told returns the summaries and details of the diagnostics of one severity, by resource address.
func (o Output) Told(severity string) map[string]string {
	told := map[string]string{}
	for _, d := range o.Diagnostics() {
		if d.Severity == severity && d.Address != "" {
			told[d.Address] += d.Summary + ": " + d.Detail + "\n"
		}
	}
	return told
}
