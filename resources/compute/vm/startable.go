package vm

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/schema"
)

// bootFault says why a VM has nothing to boot from, which the engine finds only at a start, or is "".
func bootFault(order schema.List[string], hasNIC, hasDisk bool) string {
	switch devices := strings.Join(order.Items(), ","); {
	case order.HasUnknown():
		return ""
	case devices == "network" && !hasNIC:
		return "boot_order has only the network, and the VM has no NIC"
	case devices == "hd" && !hasDisk:
		return "boot_order has only the disk, and the VM has no active one"
	default:
		return ""
	}
}

func anyActive(disks map[string]attachment.Settings) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(disks)), func(s attachment.Settings) bool { return s.Active.Get() })
}

// startable also covers a change that is staged or live, and so would strike only at some later boot.
func (q *inquiry) startable(context.Context) error {
	if q.Planned.PowerState.Get() != up || !q.Changed(attr.BootOrder, attr.NICs, diskLists, attr.PowerState) {
		return nil
	}
	disksAreOpen := q.Prior.ID.IsNull() || q.Prior.memo.Running == nil || q.HalfMade || declared.Unknown(q.Planned).Has(diskLists)
	hasDisk := disksAreOpen || anyActive(targetsOf(q.Change, q.Prior).over(q.Prior))
	if fault := bootFault(q.goal.BootOrder, q.Planned.NICs.IsUnknown() || len(q.Planned.NICs.Keys()) > 0, hasDisk); fault != "" {
		q.Errorf(attr.BootOrder, "The VM could not start",
			`%s. Give it a device to boot from, change boot_order, or set power_state = "down".`, fault)
	}
	return nil
}

// checkStartable looks at the VM as it is now, before it is stopped.
func (j restarter) checkStartable() error {
	const refusal = "it was left running, because it could not start again: "
	if j.goal.Stateless.Get() && j.vm.Pool == nil && j.goal.HighAvailability.Get() {
		return lifecycle.Blame(attr.HighAvailability, errors.New(refusal+"a stateless VM cannot be highly available"))
	}
	if fault := bootFault(j.goal.BootOrder, len(j.Planned.NICs.Keys()) > 0,
		anyActive(targetsOf(&j.Change, j.present()).over(j.present()))); fault != "" {
		return lifecycle.Blame(attr.BootOrder, errors.New(refusal+fault))
	}
	return nil
}
