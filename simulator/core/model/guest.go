package model

import (
	"path"
	"time"
)

// Guest is how the system inside a VM behaves. The zero value boots, obeys a
// shutdown, and reports an IPv4 and a link-local address for each connected NIC.
type Guest struct {
	IgnoresShutdown bool          // the VM returns from powering_down to up
	ShutdownDelay   time.Duration // added to the time in powering_down
	IgnoresHotPlug  bool          // of CPUs, memory and disks created in the VM

	RefusesSnapshots bool // its host fails those that are made while it runs
	LosesStopReason  bool // a power-off leaves the reason as it was, as one does now and then on a real engine

	FailsToBoot   bool
	FailsToBootIf func(Settings) bool // must not call the engine
	FailedBoots   int                 // how many of the next boots fail

	NoAgent    bool
	AgentDelay time.Duration // from up to the first report
	Reports    []Report      // replace the default addresses; the last one due holds
}

// Report is what a guest agent says from some time after the VM is up.
type Report struct {
	After time.Duration
	// Addresses are by the name of a NIC. Any other name, such as docker0, is
	// a device that only the guest knows.
	Addresses map[string][]string
}

// ReportedDevice is a network interface as the guest sees it.
type ReportedDevice struct {
	Name, Mac string
	Addresses []string
}

func (st *Store) Guest(v *VM) *Guest {
	if guest := st.Guests[v.Name]; guest != nil {
		return guest
	}
	for pattern, guest := range st.Guests {
		if matches, _ := path.Match(pattern, v.Name); matches {
			return guest
		}
	}
	return &Guest{}
}

// AgentRuns reports whether the guest's agent answers by now.
func (st *Store) AgentRuns(v *VM) bool {
	guest := st.Guest(v)
	return !v.Run.UpSince.IsZero() && len(v.Attachments) > 0 && !guest.NoAgent && time.Since(v.Run.UpSince) >= guest.AgentDelay
}
