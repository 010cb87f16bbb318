package vm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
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
func groupAfter(c *lifecycle.Change[Model]) string {
	if group := c.Planned.RestartGroup.Get(); c.Config.PowerState.IsNull() && c.Prior.memo.Group == group {
		return group
	}
	return groupOf(c.Planned)
}

// What the members of restart groups tell each other, by the name of the group or the id of the VM.
var groupFailed, memberStarts, memberEnded lifecycle.Facts[string, bool]

// member is a VM's part in its restart group, if it has one.
type member struct {
	*job
	// releaseTurn lets the next member go.
	releaseTurn func()
}

// enterGroup tells the others to wait for a member that is being brought up, rather than to fail for it.
func enterGroup(j *job) *member {
	if (starter{j}).starts() && len(j.Planned.memo.Restart) == 0 {
		memberStarts.Add(j.Run, j.id, true)
	}
	return &member{job: j}
}

func (j *member) leave(err error) {
	if group := j.Planned.RestartGroup; err != nil && group.IsKnown() && !errors.Is(err, errSpared) {
		groupFailed.Add(j.Run, group.Get(), true)
	}
	memberEnded.Add(j.Run, j.id, true)
	if j.releaseTurn != nil {
		j.releaseTurn()
	}
}

// takeTurn waits until no other member of the restart group is restarting or down.
func (j *member) takeTurn(ctx context.Context) (err error) {
	group := j.Planned.RestartGroup.Get()
	if group == "" {
		return nil
	}
	if j.releaseTurn, err = client.Lock[member](ctx, j.Run, group); err == nil {
		since := j.Now()
		err = j.Wait(ctx, "the other members", func() (bool, error) { return j.groupIsWhole(ctx, group, since) })
	}
	if err != nil {
		return lifecycle.Blame(attr.RestartGroup, fmt.Errorf("%w %q: %w", errSpared, group, err))
	}
	return inTurn(ctx, j.load, j.aim) // the wait may have been long
}

func (j *member) groupIsWhole(ctx context.Context, group string, since time.Time) (bool, error) {
	if groupFailed.Get(j.Run, group) {
		return false, errAnotherFailed
	}
	vms, err := j.VMs.Commented(ctx, groupWord)
	if err != nil {
		return false, err
	}
	for _, vm := range vms {
		if _, marked := splitComment(client.Value(vm.Comment)); marked.Group != group || vm.ID == j.id {
			continue
		}
		if memberStarts.Get(j.Run, vm.ID) && !memberEnded.Get(j.Run, vm.ID) || vm.Status.IsPassing() {
			return false, nil
		}
		if err := j.checkMember(ctx, vm); err != nil && j.Since(since) < arrivalWindow {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return !groupFailed.Get(j.Run, group), nil
}

// checkMember holds another member to what this VM must reach after its own restart.
func (j *member) checkMember(ctx context.Context, vm compute.VM) error {
	if vm.Status != compute.VMUp {
		return fmt.Errorf("member %q should be running and is %s. Bring it up first, or give it power_state = \"down\"",
			client.Value(vm.Name), vm.Status)
	}
	if j.Planned.WaitForIP.IsNull() {
		return nil
	}
	ready, err := starter{j.job}.hasAddress(ctx, vm.ID)
	if err == nil && !ready {
		return fmt.Errorf("member %q reports no address (wait_for_ip). Mend it first, or take it out of the group", client.Value(vm.Name))
	}
	return err
}
