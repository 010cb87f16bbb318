package compute

import (
	"cmp"
	"time"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// turn puts a VM on a new course, which cancels the steps still due.
func turn(v *model.VM, to model.VMStatus) {
	v.Transition++
	v.Status = to
}

// nextStep is like Later for a step that a change of course cancels.
func nextStep(c *rest.Call, v *model.VM, step func()) { nextStepAfter(c, v, c.OpTime(), step) }

func nextStepAfter(c *rest.Call, v *model.VM, d time.Duration, step func()) {
	transition := v.Transition
	c.After(d, func() {
		if v.Transition == transition {
			step()
		}
	})
}

func reachUp(c *rest.Call, v *model.VM) {
	v.Status, v.Run.UpSince = model.VMUp, time.Now()
	c.RecordPower(v, model.Up)
	if v.StatelessSnapshot() != nil {
		c.Note(537, v, "VM %s was restarted as stateless")
	} else {
		c.Note(32, v, "VM %s started.")
	}
}

func reachDown(c *rest.Call, v *model.VM, then func()) {
	v.LastReport = ReportedDevices(c.Store, v)
	v.MoveTo(nil)
	turn(v, model.VMDown)
	v.Run, v.Stopped = model.Run{}, model.Timestamp(time.Now())
	c.RecordPower(v, model.Down)
	c.Note(61, v, "VM %s is down.")
	for _, n := range v.NICs {
		n.OutOfSync = false
	}
	// Staged settings are applied first, so the return to a stateless snapshot takes them back.
	undo := then
	if v.StatelessSnapshot() != nil {
		undo = func() { nextStep(c, v, func() { undoRun(c, v, then) }) }
	}
	if v.Next != nil {
		applyNextRun(c, v, undo)
	} else {
		undo()
	}
}

func shutdownVM(c *rest.Call, v *model.VM) error {
	if v.Is(model.VMPoweringDown) {
		c.Note(76, v, "VM %s was powered off ungracefully by "+c.User.Login()+".")
	}
	return powerOff(c, v, v.Is(model.VMUp, model.VMMigrating))
}

func stopVM(c *rest.Call, v *model.VM) error { return powerOff(c, v, false) }

func powerOff(c *rest.Call, v *model.VM, graceful bool) error {
	keepsReason := graceful || !v.Is(model.VMSuspended) && !c.Guest(v).LosesStopReason
	switch {
	case v.Is(model.VMDown):
		return c.Complete()
	case v.Is(model.VMSaving, model.VMRestoring):
		return fault.Conflict("~ VM is in saving/restoring state.\n-Please try again when the VM is either up or down.")
	case v.Is(model.VMImageLocked):
		return fault.Conflict("~ VM is not running.")
	case graceful:
		c.RecordPower(v, model.Shutdown)
		c.Note(73, v, "VM shutdown initiated by "+c.User.Login()+" on VM %s.")
		askGuestToStop(c, v, func() {})
	default:
		c.RecordPower(v, model.HardStop)
		turn(v, model.VMPoweringDown)
		nextStep(c, v, func() { reachDown(c, v, func() {}) })
	}
	if keepsReason {
		v.StopReason = new(c.Body.Get("reason"))
	}
	c.StartJob(v.Name)
	return c.Complete()
}

func askGuestToStop(c *rest.Call, v *model.VM, then func()) {
	turn(v, model.VMPoweringDown)
	nextStepAfter(c, v, c.OpTime()+c.Guest(v).ShutdownDelay, func() {
		if c.Doomed || c.Guest(v).IgnoresShutdown {
			v.Status = model.VMUp
			c.Alert(147, v, "Shutdown of VM %s failed.")
			return
		}
		reachDown(c, v, then)
	})
}

func rebootVM(c *rest.Call, v *model.VM) error {
	if err := v.NeedStatus(model.VMUp, model.VMPoweringUp); err != nil {
		return err
	}
	c.StartJob(v.Name)
	c.RecordPower(v, model.Reboot)
	if v.Next == nil {
		turn(v, model.VMRebooting)
		v.Run.UpSince = time.Time{}
		nextStep(c, v, func() { reachUp(c, v) })
		return c.Complete()
	}
	askGuestToStop(c, v, func() {
		if v.Is(model.VMDown) && start(c, v, startOptions{rebooting: true}) != nil {
			c.Alert(54, v, "Failed to run VM %s.")
		}
	})
	return c.Complete()
}

func suspendVM(c *rest.Call, v *model.VM) error {
	if err := cmp.Or(v.Busy, fault.When(!v.Is(model.VMUp), fault.Conflict("~ VM is not up."))); err != nil {
		return err
	}
	c.StartJob(v.Name)
	c.RecordPower(v, model.Suspend)
	turn(v, model.VMSaving)
	nextStep(c, v, func() {
		v.MoveTo(nil)
		v.Status, v.Run.UpSince = model.VMSuspended, time.Time{}
	})
	return c.Unfinished()
}
