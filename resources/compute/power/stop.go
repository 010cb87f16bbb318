package power

import (
	"strings"
	"time"
)

// DefaultShutdownTimeout is how long a guest gets to shut down.
const DefaultShutdownTimeout = 5 * time.Minute

// interimStop begins the reason for a stop that leaves the VM off only until its apply is done. The text is released.
const interimStop = "Stopped by Terraform for the length of an apply, at "

// NewInterimStop returns a stop reason that has the VM's next plan start it, should this run die first.
func NewInterimStop() string {
	return interimStop + time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
}

// IsInterimStop reports whether a stop reason is such a one.
func IsInterimStop(reason string) bool { return strings.HasPrefix(reason, interimStop) }
