package vm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// arrivalWindow is how long a member that is down may take to show up as being started by this apply.
const arrivalWindow = 3 * time.Second

// errSpared is no failure of the member's own, so the one that holds the group up can still be mended in the same apply.
var errSpared = errors.New("it was left untouched, for the sake of restart group")

var errAnotherFailed = errors.New("another member has failed in this apply. Mend that one, and apply again")

// groupOf returns the restart group that the VM's comment should name: only a member that should run has one.
func groupOf(m Model) string {
	if m.PowerState.Get() != up {
		return ""
	}
	return m.RestartGroup.Get()
}

// groupAfter keeps a member in its group when it is down without the manifest saying so, since it may have crashed.
func groupAfter(c *resources.Change[Model]) string {
	if group := c.Planned.RestartGroup.Get(); c.Config.PowerState.IsNull() && c.Prior.memo.Group == group {
		return group
	}
	return groupOf(c.Planned)
}

func groupFailed(group string) resources.Note {
	return resources.Note("restart group failed: " + group)
}
func memberStarts(id string) resources.Note { return resources.Note("group member starts: " + id) }
func memberEnded(id string) resources.Note  { return resources.Note("group member ended: " + id) }

// enterGroup tells the others to wait for a member that is being brought up, rather than to fail for it.
func (j *job) enterGroup() {
	if j.starts() && len(j.Planned.memo.Restart) == 0 {
		j.engine.Remember(memberStarts(j.id))
	}
}

func (j *job) leaveGroup(err error) {
	if group := j.Planned.RestartGroup; err != nil && group.IsKnown() && !errors.Is(err, errSpared) {
		j.engine.Remember(groupFailed(group.Get()))
	}
	j.engine.Remember(memberEnded(j.id))
	if j.releaseTurn != nil {
		j.releaseTurn()
	}
}

// takeTurn waits until no other member of the restart group is restarting or down.
func (j *job) takeTurn(ctx context.Context) (err error) {
	group := j.Planned.RestartGroup.Get()
	if group == "" {
		return nil
	}
	if j.releaseTurn, err = j.engine.Locks.Lock(ctx, groupWord+":"+group); err == nil {
		since := time.Now()
		err = j.engine.Wait(ctx, "the other members", func() (bool, error) { return j.groupIsWhole(ctx, group, since) })
	}
	if err != nil {
		return resources.Blame(schema.At("restart_group"), fmt.Errorf("%w %q: %w", errSpared, group, err))
	}
	return runSteps(ctx, j.load, j.aim) // the wait may have been long
}

func (j *job) groupIsWhole(ctx context.Context, group string, since time.Time) (bool, error) {
	if j.engine.Remembers(groupFailed(group)) {
		return false, errAnotherFailed
	}
	vms, err := j.engine.VMsCommented(ctx, groupWord)
	if err != nil {
		return false, err
	}
	for _, vm := range vms {
		if _, marked := splitComment(client.Value(vm.Comment)); marked != group || vm.ID == j.id {
			continue
		}
		if j.engine.Remembers(memberStarts(vm.ID)) && !j.engine.Remembers(memberEnded(vm.ID)) || vm.Status.IsPassing() {
			return false, nil
		}
		if err := j.checkMember(ctx, vm); err != nil && time.Since(since) < arrivalWindow {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return !j.engine.Remembers(groupFailed(group)), nil
}

// checkMember holds another member to what this VM must reach after its own restart.
func (j *job) checkMember(ctx context.Context, vm client.VM) error {
	if vm.Status != client.VMUp {
		return fmt.Errorf("member %q should be running and is %s. Bring it up first, or give it power_state = \"down\"", client.Value(vm.Name), vm.Status)
	}
	if j.Planned.WaitForIP.IsNull() {
		return nil
	}
	ready, err := j.hasAddress(ctx, vm.ID)
	if err == nil && !ready {
		return fmt.Errorf("member %q reports no address (wait_for_ip). Mend it first, or take it out of the group", client.Value(vm.Name))
	}
	return err
}
