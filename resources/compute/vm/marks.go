package vm

import (
	"regexp"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// What the next run must know of a VM is on the engine, since private state dies with the provider.
// The formats here are released.

// marks end a VM's comment.
type marks struct {
	// Group is the restart group of a member that should be running. It is how one VM's apply learns of the others.
	Group string `json:"group,omitempty"`
	// Restarting lasts from before the shutdown of a restart until the VM runs again.
	Restarting bool `json:"restarting,omitempty"`
}

const groupWord, restartMark = "restart-group", "[terraform-restart]"

var groupMark = regexp.MustCompile(` ?\[` + groupWord + `:([^\]\s]+)\]$`)

func splitComment(stored string) (comment schema.String, m marks) {
	if mark := groupMark.FindStringSubmatch(stored); mark != nil {
		stored, m.Group = strings.TrimSuffix(stored, mark[0]), mark[1]
	}
	if stored, m.Restarting = strings.CutSuffix(stored, restartMark); m.Restarting {
		stored = strings.TrimSuffix(stored, " ")
	}
	return schema.Known(stored), m
}

func joinComment(comment string, m marks) string {
	parts := []string{comment}
	if m.Restarting {
		parts = append(parts, restartMark)
	}
	if m.Group != "" {
		parts = append(parts, "["+groupWord+":"+m.Group+"]")
	}
	return strings.Join(without(parts, ""), " ")
}

func isUnmarked(comment string) bool {
	_, m := splitComment(comment)
	return m == marks{}
}

// observeStop tells whether an apply has switched the VM off and nobody has dealt with that since.
// A person's own stop overwrites the reason, and a start clears it, also one that fails.
func (m *memo) observeStop(vm *compute.VM, r *lifecycle.Read[Model]) {
	earlier, reason := r.Prior.memo, client.Value(vm.StopReason)
	isOurs := power.IsInterimStop(reason)
	runsOn := (vm.Status == compute.VMUp || vm.Status == compute.VMSuspended) && !r.AfterFailure
	if isOurs && (runsOn || r.Fill != schema.FillNone && !r.Adopting || reason == earlier.SettledStop) {
		m.SettledStop = reason
	}
	isOverruled := vm.StopReason != nil && earlier.HadReason && !r.AfterFailure
	failedToBoot := m.Restarting && vm.Status.IsOff() && vm.StopReason == nil
	m.WasRunning = !runsOn && (isOurs && m.SettledStop == "" || failedToBoot || earlier.WasRunning && !isOverruled)
	m.HadReason = m.WasRunning && earlier.HadReason
}
