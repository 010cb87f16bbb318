package vm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func stops(c *lifecycle.Change[Model]) bool {
	return c.Prior.PowerState.Get() == up && c.Planned.PowerState.Get() == down
}

func shutsDown(c *lifecycle.Change[Model]) bool { return stops(c) || len(c.Planned.memo.Restart) > 0 }

// announce tells the user what the changes mean under the VM's restart_policy.
// It returns the attributes for which the apply may restart the VM.
func announce(p *lifecycle.Plan[Model], all changes) schema.Fields {
	name, policy := p.Prior.label(""), p.Planned.RestartPolicy.Or(restartAuto)
	isUp, unknown := p.Prior.PowerState.Get() == up, declared.Unknown(p.Planned) // core plans again once all is known
	reasons := all.timed(byRestart, onlyWhileOff)
	edited := reasons.Only(all.edited())
	switch stuck := edited.Only(all.timed(onlyWhileOff)); {
	case len(reasons) == 0 || stops(&p.Change):
	case policy == restartAuto && isUp:
		announceRestart(p, reasons, len(reasons.Without(unknown)) == 0)
		return reasons
	case len(edited) == 0:
	case p.Prior.memo.Stateless: // staging is of no use, since the undo comes after it
		p.Errorf(edited[0], "A stateless VM changes only while it is down",
			"VM %s runs stateless, so its next shutdown would undo the change to %s. Undo the change, or let the VM be "+
				`restarted with restart_policy = "auto", or stop it with power_state = "down".`, name, edited)
	case policy == restartNever && isUp && len(edited.Without(unknown)) > 0:
		p.Errorf(edited[0], "Change needs a restart",
			`Changing %s needs a restart of VM %s, and its restart_policy is "never". `+
				`Undo the change, or set restart_policy to "auto" or "defer", or power_state to "down".`, edited, name)
	case len(stuck.Without(unknown)) > 0:
		p.Errorf(stuck[0], "Change cannot be deferred",
			"The engine can make this change to %s only while VM %s is down, and cannot hold it for the next boot. "+
				`Undo the change, or let the running VM be restarted with restart_policy = "auto", `+
				`or stop it with power_state = "down".`, stuck, name)
	case policy == restartNever && isUp:
		p.Warnf(edited[0], "Change may be refused at apply", "%s of VM %s is not known yet. "+
			`If it turns out to need a restart, apply refuses it, since restart_policy is "never".`, edited, name)
	default:
		p.Warnf(edited[0], "Change waits for the next boot", "The change to %s of VM %s needs a restart. "+
			"It is saved, and listed in restart_pending until the VM next boots.", edited, name)
	}
	return nil
}

// plannedRestart counts the restarts, so that a second one for the same reasons shows too. It is unknown
// while the plan that core makes at apply may come to other reasons, since that must repeat each known value.
func plannedRestart(c *lifecycle.Change[Model], reasons schema.Fields) schema.String {
	switch {
	case len(reasons) == 0:
		return c.Prior.PlannedRestart
	case declared.Unknown(c.Config).Has(reasons, attr.PowerState, attr.RestartPolicy, attr.KeepOtherNICs):
		return schema.Unknown[string]()
	}
	count, _, _ := strings.Cut(c.Prior.PlannedRestart.Get(), ":")
	earlier, _ := strconv.Atoi(count) // null is none
	return schema.Known(fmt.Sprintf("%d: %s", earlier+1, strings.Join(slices.Sorted(slices.Values(reasons.Names())), ", ")))
}

func announceRestart(p *lifecycle.Plan[Model], reasons schema.Fields, isUncertain bool) {
	advice := `Set restart_policy = "defer" to let the change wait for its next boot instead.`
	if p.Prior.memo.Stateless {
		advice = "It runs stateless, so it keeps a change only if that is made while it is down."
	}
	if isUncertain {
		advice = "The new value is not known yet; if it turns out to need no restart, none is made. " + advice
	}
	p.Warnf(reasons[0], "VM will be restarted", "VM %s will be shut down and started again, once, to change %s. %s",
		p.Prior.label(""), reasons, advice)
}
