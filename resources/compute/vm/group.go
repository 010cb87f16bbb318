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

// passingWindow is how long a member may be on its way up or down before it counts as out of service.
const passingWindow = 30 * time.Minute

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

func noteFailure(run *lifecycle.Run, group string, err error) {
	if err != nil && group != "" && !errors.Is(err, errSpared) {
		groupFailed.Add(run, group, true)
	}
}

func (j *member) leave(err error) {
	noteFailure(j.Run, j.Planned.RestartGroup.Get(), err)
	memberEnded.Add(j.Run, j.id, true)
	if j.releaseTurn != nil {
		j.releaseTurn()
	}
}

func (j *member) takeTurn(ctx context.Context) (err error) {
	if j.Planned.RestartGroup.Get() == "" {
		return nil
	}
	if j.releaseTurn, err = (turn{j.engine, j.id, j.Planned}).take(ctx); err != nil {
		return err
	}
	return inTurn(ctx, j.load, j.aim) // the wait may have been long
}

// turn is the right of one VM to be down, in the restart group of its rules.
type turn struct {
	engine
	id    string
	rules Model
}

// take waits until no other member is restarting, being replaced or down. release is nil only if nothing is held.
func (t turn) take(ctx context.Context) (release func(), err error) {
	group := t.rules.RestartGroup.Get()
	if release, err = client.Lock[turn](ctx, t.Run, group); err == nil {
		since := t.Now()
		err = t.Wait(ctx, "the other members", func() (bool, error) { return t.groupIsWhole(ctx, group, since) })
	}
	if err != nil {
		err = lifecycle.Blame(attr.RestartGroup, fmt.Errorf("%w %q: %w", errSpared, group, err))
	}
	return release, err
}

func (t turn) groupIsWhole(ctx context.Context, group string, since time.Time) (bool, error) {
	if groupFailed.Get(t.Run, group) {
		return false, errAnotherFailed
	}
	if complete, err := t.haveArrived(group); !complete {
		return false, err
	}
	vms, err := t.VMs.Commented(ctx, groupWord)
	if err != nil {
		return false, err
	}
	for _, vm := range vms {
		if _, marked := splitComment(client.Value(vm.Comment)); marked.Group != group || vm.ID == t.id {
			continue
		}
		if memberStarts.Get(t.Run, vm.ID) && !memberEnded.Get(t.Run, vm.ID) || vm.Status.IsPassing() && t.Since(since) < passingWindow {
			return false, nil
		}
		if err := t.checkMember(ctx, vm); err != nil && t.Since(since) < arrivalWindow {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return !groupFailed.Get(t.Run, group), nil
}

// checkMember holds another member to what this VM must reach after its own restart.
func (t turn) checkMember(ctx context.Context, vm compute.VM) error {
	if vm.Status != compute.VMUp {
		return fmt.Errorf("member %q should be running and is %s. Bring it up first, or give it power_state = \"down\"",
			client.Value(vm.Name), vm.Status)
	}
	if t.rules.WaitForIP.IsNull() {
		return nil
	}
	ready, err := hasAddress(ctx, t.engine, vm.ID, t.rules.WaitForIP.Get(), nil)
	if err == nil && !ready {
		return fmt.Errorf("member %q reports no address (wait_for_ip). Mend it first, or take it out of the group", client.Value(vm.Name))
	}
	return err
}
