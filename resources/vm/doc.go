// Package vm is zvirt_vm.
//
// A VM's state holds the settings that it will have at its next start. Where the
// running VM differs, restart_pending names the attribute and the memo holds the
// running value. From those two, impact.go derives what needs a restart, and an
// apply restarts only for what its plan recorded.
package vm
