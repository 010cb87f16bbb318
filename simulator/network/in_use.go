package network

import (
	"cmp"
	"fmt"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
)

// inUse holds the texts for one user of a thing, and for several.
type inUse struct{ one, several string }

var (
	errNetworkUsed = inUse{
		"~ This logical network is used by %[1]s: %[2]s\n - Please remove it from this %[1]s and try again.",
		"~ This logical network is used by %[1]ss: %[2]s\n - Please detach %[1]ss using this logical network and try again.",
	}
	errProfileUsed = inUse{
		"~ This VM network interface profile is used by %[1]s:  %[2]s.\n - Please remove it from this %[1]s and try again.",
		"~ Several %[1]ss %[2]s are using this VM network interface profile.\n" +
			" - Please remove it from all %[1]ss that are using it and try again.",
	}
)

func (u inUse) by(kind string, names []string) error {
	if len(names) > 1 {
		return fault.Conflict(u.several, kind, fmt.Sprintf("(%d): %s", len(names), strings.Join(names, ", ")))
	}
	return fault.When(len(names) == 1, fault.Conflict(u.one, kind, strings.Join(names, "")))
}

// checkUnused looks in one cluster, or in all if there is none.
func checkUnused(store *model.Store, refusal inUse, within *model.Cluster, profiles ...*model.VNICProfile) error {
	uses := func(m *model.Machine) bool { return (within == nil || m.Cluster == within) && m.Uses(profiles) }
	template := "template"
	if within != nil { // the engine's own slip
		template = "virtual machine"
	}
	return cmp.Or(
		refusal.by("virtual machine", model.NamesOf(store.VMs.Where(func(v *model.VM) bool { return uses(&v.Machine) }))),
		refusal.by(template, model.NamesOf(store.Templates.Where(func(t *model.Template) bool { return uses(&t.Machine) }))),
	)
}
