package protocol

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// draw picks trials, given the requests of each step.
type draw func(*testing.T, []fault, [][]simulator.Request) []trial

func TestEstateSweep(t *testing.T) {
	t.Parallel()
	sweepEstate(t, estateLife, singles, slices.Concat(faults, intrusions), "of the estate")
}

func TestEstateSweepInPairs(t *testing.T) {
	t.Parallel()
	sweepEstate(t, estateLife, pairs, slices.Concat(faults, intrusions), "of the estate with two faults")
}

// TestSweepWithSecondActor takes the cases that have a running VM. The recycle bin has no place in an estate's checks.
func TestSweepWithSecondActor(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, typeName string, c Case) {
		if strings.Contains(c.Given+c.Common, cases.LinuxVM) && !c.recycles() {
			sweepEstate(t, c.manifests(typeName), singles, intrusions, "of one resource with a second actor")
		}
	})
}

func sweepEstate(t *testing.T, life []string, pick draw, faults []fault, sort string) {
	e := newEstate(t, life)
	outcomes, requests := e.record(life)
	e.leave()
	var all group
	for _, tr := range pick(t, faults, requests) {
		all.run(t, tr.title(requests), func(t *testing.T) {
			if newEstate(t, life).try(life, tr, outcomes[tr.step]) {
				tried.add(sort)
			} else {
				tried.add(sort + ", where the engine refused the actor or the apply ended before the second fault")
			}
		})
	}
	all.Wait()
}

// outcome is the engine after a step.
type outcome struct {
	likeness
	running int
}

func (e *estate) record(life []string) (outcomes []outcome, requests [][]simulator.Request) {
	for _, manifest := range life {
		e.declare(manifest)
		made, _ := e.inLockstep(func() { e.Must(e.apply()) })
		outcomes, requests = append(outcomes, outcome{e.likeness(), len(e.running())}), append(requests, made)
	}
	return outcomes, requests
}

// try runs a life up to a step, and that step with faults. It reports whether they all took effect.
func (e *estate) try(life []string, tr trial, recorded outcome) bool {
	e.catchUp(life[:tr.step]...)
	e.declare(life[tr.step])
	e.Must(e.plan())
	shown, running := e.shownDeletions(), e.running()
	kept := slices.DeleteFunc(e.Sim.Disks(), func(disk engine.Disk) bool { return slices.Contains(shown, disk.ID) })

	var d core.Diagnostics
	requests, hits := e.inLockstep(func() { d = e.apply() }, tr.blows...)
	e.t.Logf("%v in %v\n%s", tr.blows, requests, d)
	if len(hits) == 0 {
		e.Errorf("the fault did not strike: the requests differ from those recorded")
	}
	e.endsFairly(d, hits)
	e.noDiskIsDoubled()
	if isDeletedUnseen(e.actor, requests) || isKilledInFailedFirstBoot(hits, running) || isLeftByFailedCleanUp(hits, d) {
		tried.add(atLimit)
		return true
	}

	if e.IsDead() {
		e.reclaimKilledCreate()
	}
	if d = e.apply(); !e.actor.isInTheWay() {
		e.Must(d)
	}
	e.tellsTheTruth(d)
	if wanted := min(len(running), recorded.running); len(e.running()) < wanted || d.Failed() && !e.stillRun(running) {
		e.Errorf("a VM that ran is not running after one more apply\n%s", d)
	}
	if e.actorGivesWay(); d.Failed() {
		e.Must(e.apply())
	}
	for _, each := range e.stack {
		if isEditTakenForDrift(tr.blows, each.Resource, d) {
			tried.add(atLimit)
			each.Tainted = true
			e.Must(e.apply())
		}
	}
	e.plansNothing()
	e.noPowerIsCut(running)
	e.disksAreKept(kept)
	if isStagedCopyKept(hits, e.Sim.VMs()) {
		tried.add(atLimit)
	} else if diff := recorded.difference(e.likeness(e.local(actorsDisk))); diff != "" && !e.hasCopiedActorsDisk() {
		e.Errorf("the engine ends otherwise than without the fault (-without +with):\n%s", diff)
	}
	disks := len(e.Sim.Disks())
	if e.catchUp(""); isAdoptedWithNamesake(hits, requests) && len(e.Sim.Disks()) == disks-1 {
		tried.add(atLimit)
	} else {
		e.isAsItBegan()
	}
	isIntrusion := func(h hit) bool { return h.isAmong(intrusions...) }
	return len(hits) == len(tr.blows) && (e.actor.acted || !slices.ContainsFunc(hits, isIntrusion))
}

// stillRun reports whether those of the VMs that exist are running.
func (e *estate) stillRun(vms []engine.VM) bool {
	return !slices.ContainsFunc(vms, func(before engine.VM) bool {
		vm, exists := e.Sim.VM(before.ID)
		return exists && vm.Status != "up"
	})
}

func (e *estate) disksAreKept(disks []engine.Disk) {
	e.Helper()
	for _, disk := range disks {
		if _, exists := e.Sim.Disk(disk.ID); !exists {
			e.Errorf("disk %s (%s) is lost, and the plan did not show its deletion", disk.Alias, disk.ID)
		}
	}
}
