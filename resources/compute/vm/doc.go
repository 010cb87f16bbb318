// Package vm is zvirt_vm.
//
// A VM's state holds the settings that it will have at its next start. Where the
// running VM differs, restart_pending names the attribute and the memo holds the
// running value. From those two, change.go lists what an apply has to do and when
// each change can take effect. policy.go words that for the plan, and steps.go
// holds the order of work. An apply restarts only for what its plan recorded.
package vm
