package edits

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// thing is an object of a walk. It keeps its id through all edits.
type thing struct {
	id              int
	kind, key, name string
	note            string
	// on is the VM of a disk, or the network of a profile. It may be 0.
	on int

	// byResource means that a disk has a zvirt_disk_attachment instead of a block in its VM.
	byResource bool
	size       int

	// uses has the profiles, tags and groups of a VM.
	uses           []int
	cores, sockets int
	off            bool
}

// estate is what a walk wants at one time.
type estate struct {
	things map[int]thing
	// shared means that the things of a kind are in one block. The CLI orders whole blocks, so that changes the order of work.
	shared  bool
	withSDN bool
}

// all lists the things of some kinds, oldest first.
func (e estate) all(kinds ...string) (found []thing) {
	for _, id := range slices.Sorted(maps.Keys(e.things)) {
		if slices.Contains(kinds, e.things[id].kind) {
			found = append(found, e.things[id])
		}
	}
	return found
}

// remove takes a thing from all that use it. A network takes its profiles with it.
func (e estate) remove(id int) {
	delete(e.things, id)
	for _, t := range e.all(disk, vm) {
		if t.on == id {
			t.on = 0
		}
		t.uses = slices.DeleteFunc(slices.Clone(t.uses), func(used int) bool { return used == id })
		e.things[t.id] = t
	}
	for _, t := range e.all(vnicProfile) {
		if t.on == id {
			e.remove(t.id)
		}
	}
}

// object is the resource of a kind that stands for a thing.
func (e estate) object(kind string, t thing, a args) object {
	block := fmt.Sprint("n", t.id)
	if e.shared {
		block = "all"
	}
	return object{kind: kind, block: block, key: t.key, name: t.name, args: a}
}

func (e estate) address(id int) string {
	return e.object(e.things[id].kind, e.things[id], nil).address()
}

func (e estate) manifest() (m Manifest) {
	if e.withSDN {
		m.objects = tier("overlay", "overlay")
	}
	for _, t := range e.all(anything...) {
		a := args{"description": strconv.Quote(t.note)}
		switch t.kind {
		case vm:
			a = a.and(e.argsOfVM(t))
		case disk:
			a["size"] = fmt.Sprint(t.size, " * local.GiB")
			if t.on != 0 && t.byResource {
				link := args{"vm_id": e.address(t.on) + ".id", "disk_id": e.address(t.id) + ".id"}
				m.objects = append(m.objects, e.object(attachment, t, link))
			}
		case vnicProfile:
			if t.on != 0 {
				a["network_id"] = e.address(t.on) + ".id"
			}
		case securityGroup:
			// Its rule keeps one key, as if it were a block of its own.
			ingress := thing{id: t.id, key: fmt.Sprint("rule", t.id)}
			m.objects = append(m.objects, e.object(rule, ingress, args{"security_group_id": e.address(t.id) + ".id"}))
		}
		m.objects = append(m.objects, e.object(t.kind, t, a))
	}
	return m
}

func (e estate) argsOfVM(t thing) args {
	var nics, disks []string
	used := map[string][]string{}
	for _, id := range t.uses {
		switch kind := e.things[id].kind; kind {
		case vnicProfile:
			// No host has a network of the walk's own, so a NIC on one stays unplugged.
			nics = append(nics, fmt.Sprintf("nic%d = { vnic_profile_id = %s.id, plugged = %t }", id, e.address(id), e.things[id].on == 0))
		case tag:
			used[kind] = append(used[kind], e.address(id)+".name")
		default:
			used[kind] = append(used[kind], e.address(id)+".id")
		}
	}
	if groups := used[securityGroup]; len(groups) > 0 {
		nics = append(nics, fmt.Sprintf("overlay = { vnic_profile_id = %s, sdn_port = { security_group_ids = %s } }",
			valueOf(sdnNetwork, "overlay", "vnic_profile_id"), list(groups)))
	}
	for _, d := range e.all(disk) {
		if d.on == t.id && !d.byResource {
			disks = append(disks, e.address(d.id)+".id")
		}
	}
	a := args{
		"cpu_cores": strconv.Itoa(t.cores), "cpu_sockets": strconv.Itoa(t.sockets),
		"nic": "{ " + strings.Join(nics, ", ") + " }", "disk_attachment": list(disks),
		"tags": list(used[tag]), "affinity_group_ids": list(used[affinityGroup]),
	}
	if t.off {
		return a.and(off)
	}
	return a
}
