package live

import (
	"context"
	"fmt"
	"testing"
)

// witness is a testing.TB that keeps secrets out of failures, and notes them for the report.
type witness struct {
	testing.TB
	interrupted context.Context
	failures    []string
}

// Context ends at Ctrl-C, which stops the CLI and so leads to the clean-up.
func (w *witness) Context() context.Context { return w.interrupted }

func (w *witness) Errorf(format string, args ...any) {
	w.Helper()
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
	w.Error(redact(fmt.Sprintf(format, args...)))
}

func (w *witness) Fatalf(format string, args ...any) {
	w.Helper()
	w.Errorf(format, args...)
	w.FailNow()
}

func (w *witness) Fatal(args ...any) {
	w.Helper()
	w.Fatalf("%s", fmt.Sprint(args...))
}
