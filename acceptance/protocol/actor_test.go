package protocol

import (
	"fmt"
	"net/http"
	"time"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/simulator"
)

// actor is someone else who works on the VM, just before one of the provider's requests. It holds what the engine
// has let it do.
type actor struct {
	snapshots []string
	// attachedTo is the path of the VM that got its disk.
	attachedTo string
	attachedAt time.Time
	acted      bool
}

// actorsDisk is the local that holds the id of the actor's disk.
const actorsDisk = "spare_of_another"

var (
	attaching = fault{"disk attached", false, anyRequest, acting(func(r *rig, vmPath string) bool {
		body := fmt.Sprintf(`<disk_attachment><disk id=%q/><interface>virtio</interface><active>true</active></disk_attachment>`,
			r.local(actorsDisk))
		done := r.Sim.Do(http.MethodPost, vmPath+"/diskattachments", body).Status/100 == 2
		if done {
			r.actor.attachedTo, r.actor.attachedAt = vmPath, time.Now()
		}
		return done
	})}
	snapshotting = fault{"snapshot taken", false, anyRequest, acting(func(r *rig, vmPath string) bool {
		const body = `<snapshot><description>backup</description><persist_memorystate>false</persist_memorystate></snapshot>`
		reply := r.Sim.Do(http.MethodPost, vmPath+"/snapshots", body)
		if reply.Status/100 == 2 {
			r.actor.snapshots = append(r.actor.snapshots, vmPath+"/snapshots/"+reply.Get("@id"))
		}
		return reply.Status/100 == 2
	})}
	migrating = fault{"migration begun", true, anyRequest, acting(func(r *rig, vmPath string) bool {
		return r.Sim.Do(http.MethodPost, vmPath+"/migrate", "<action/>").Status/100 == 2
	})}

	intrusions = []fault{attaching, snapshotting, migrating, behind503(attaching), behind503(snapshotting), behind503(migrating)}
)

// acting does a deed to the VM, if there is one. The deed reports whether the engine accepted it.
func acting(deed func(r *rig, vmPath string) bool) func(*rig) simulator.Fault {
	return func(r *rig) simulator.Fault {
		return simulator.Fault{Before: func(simulator.Request) {
			for _, vm := range r.Sim.VMs() {
				r.actor.acted = deed(r, "/vms/"+vm.ID) || r.actor.acted
			}
		}}
	}
}

// behind503 puts a deed between two attempts at a write.
func behind503(deed fault) fault {
	return fault{deed.name + " during a 503", deed.passing, isCommand, func(r *rig) simulator.Fault {
		effect := deed.effect(r)
		effect.Refuse = simulator.Unavailable()
		return effect
	}}
}

// isInTheWay reports whether the actor has left something for which the provider may refuse a step.
func (a actor) isInTheWay() bool { return len(a.snapshots) > 0 }

// actorGivesWay deletes those of the actor's snapshots that are still there. The actor's disk stays attached.
func (r *rig) actorGivesWay() {
	r.Helper()
	for _, path := range r.actor.snapshots {
		if _, exists := r.settled()[path]; exists {
			if _, err := cases.Simulated(r.Sim).Do(http.MethodDelete, path, ""); err != nil {
				r.Fatalf("%v", err)
			}
		}
	}
}
