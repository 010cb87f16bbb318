package edits

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Stride is one step of a walk: a few edits that are applied together.
type Stride struct {
	Change
	Mode Mode
	// Story says what was edited.
	Story string
}

// Walk returns the strides of a seed, from an empty manifest to an empty one.
func Walk(seed uint64, length int, withSDN bool) []Stride {
	w := &walker{Rand: rand.New(rand.NewPCG(seed, 0)), estate: estate{things: map[int]thing{}, shared: seed%2 == 0, withSDN: withSDN}}
	for _, kind := range []string{network, vnicProfile, vnicProfile, tag, affinityGroup, securityGroup, vm, vm, disk, disk, disk} {
		w.create(kind)
	}
	strides := []Stride{{Change{to: Step{Manifest: w.manifest()}}, Plain, "create"}}
	for range length {
		strides = append(strides, w.stride())
	}
	return append(strides, Stride{Change{from: w.manifest()}, pick(w, Modes), "remove all"})
}

type walker struct {
	*rand.Rand
	estate
	serial int
	// replaced and story are of the stride that is being made.
	replaced []int
	story    []string
}

func pick[T any](w *walker, among []T) (picked T) {
	if len(among) > 0 {
		picked = among[w.IntN(len(among))]
	}
	return picked
}

// oneOf picks a thing of one of some kinds. Its id is 0 if there is none.
func (w *walker) oneOf(kinds ...string) thing { return pick(w, w.all(kinds...)) }

func (w *walker) fresh(kind string) string {
	w.serial++
	return fmt.Sprint(strings.ReplaceAll(short(kind), "_", ""), w.serial)
}

func (w *walker) tell(format string, values ...any) {
	w.story = append(w.story, fmt.Sprintf(format, values...))
}

var (
	// ofVMs are what VMs use, and anything adds what those use.
	ofVMs    = []string{vnicProfile, tag, affinityGroup, securityGroup}
	anything = append([]string{vm, disk, network}, ofVMs...)
	most     = map[string]int{vm: 3, disk: 4, network: 2, vnicProfile: 3, tag: 2, affinityGroup: 2, securityGroup: 2}
)

func (w *walker) stride() Stride {
	from, before := w.manifest(), maps.Clone(w.things)
	w.replaced, w.story = nil, nil
	var c Change
	if w.IntN(10) == 0 {
		c = w.rekey()
	}
	working := []func(){
		w.add, w.add, w.drop, w.rename, w.rename, w.replace, w.replace,
		w.moveDisk, w.swapDisks, w.swapNames, w.grow, w.set, w.set, w.rewire,
	}
	for edits := 1 + w.IntN(3); !c.refused && len(w.story) < edits; {
		pick(w, working)()
	}
	c.from, c.to.Manifest = from, w.manifest()
	for _, id := range w.replaced {
		if t, stays := w.things[id]; stays && t.key == before[id].key {
			c.to.replace = append(c.to.replace, w.address(id))
		}
	}
	return Stride{c, pick(w, Modes), strings.Join(w.story, "; ")}
}

// create adds a thing and puts it to use.
func (w *walker) create(kind string) {
	if len(w.all(kind)) == most[kind] || kind == securityGroup && !w.withSDN {
		return
	}
	t := thing{kind: kind, key: w.fresh(kind), id: w.serial, size: 1, cores: 1, sockets: 1, note: "new"}
	t.name = t.key
	switch kind {
	case vm:
		for _, used := range ofVMs {
			t.uses = toggled(t.uses, w.oneOf(used).id)
		}
	case disk:
		t.on, t.byResource = w.oneOf(vm).id, w.IntN(2) == 0
	case vnicProfile:
		t.on = pick(w, []int{0, w.oneOf(network).id})
	}
	w.things[t.id] = t
	if user := w.oneOf(vm); user.id != 0 && slices.Contains(ofVMs, kind) {
		user.uses = toggled(user.uses, t.id)
		w.things[user.id] = user
	}
	w.tell("add %s", t.key)
}

func toggled(ids []int, id int) []int {
	if id == 0 || slices.Contains(ids, id) {
		return slices.DeleteFunc(slices.Clone(ids), func(other int) bool { return other == id })
	}
	return append(slices.Clone(ids), id)
}

// edit changes a thing of one of some kinds, if there is one.
func (w *walker) edit(verb string, kinds []string, change func(t *thing)) {
	if t := w.oneOf(kinds...); t.id != 0 {
		w.tell("%s %s", verb, t.key)
		change(&t)
		w.things[t.id] = t
	}
}

func (w *walker) add() { w.create(pick(w, anything)) }

func (w *walker) drop() {
	if t := w.oneOf(anything...); t.id != 0 {
		w.tell("drop %s", t.key)
		w.remove(t.id)
	}
}

// rename gives a thing a new name, and perhaps a new key, which makes it a new object.
func (w *walker) rename() {
	if w.IntN(3) == 0 {
		w.edit("rename", anything, func(t *thing) { t.name = w.fresh(t.kind) })
		return
	}
	w.edit("change the key and name of", anything, func(t *thing) { t.key = w.fresh(t.kind); t.name = t.key })
}

func (w *walker) replace() {
	w.edit("replace", anything, func(t *thing) { w.replaced = append(w.replaced, t.id) })
}

func (w *walker) moveDisk() {
	w.edit("move", []string{disk}, func(t *thing) {
		if t.on = w.oneOf(vm).id; w.IntN(4) == 0 {
			t.byResource = !t.byResource
		}
	})
}

func (w *walker) swapDisks() {
	if a, b := w.oneOf(disk), w.oneOf(disk); a.on != b.on {
		a.on, b.on = b.on, a.on
		w.things[a.id], w.things[b.id] = a, b
		w.tell("swap the VMs of %s and %s", a.key, b.key)
	}
}

func (w *walker) grow() { w.edit("grow", []string{disk}, func(t *thing) { t.size++ }) }

func (w *walker) set() {
	switch w.IntN(4) {
	case 0:
		w.edit("describe", anything, func(t *thing) { t.note = w.fresh("note") })
	case 1:
		w.edit("change the cores of", []string{vm}, func(t *thing) { t.cores = 3 - t.cores })
	case 2:
		w.edit("change the sockets of", []string{vm}, func(t *thing) { t.sockets = 3 - t.sockets })
	default:
		w.edit("switch", []string{vm}, func(t *thing) { t.off = !t.off })
	}
}

// rewire makes a VM take up a profile, a tag or a group, or give it up.
func (w *walker) rewire() {
	if used := w.oneOf(ofVMs...); used.id != 0 {
		w.edit("toggle "+used.key+" on", []string{vm}, func(t *thing) { t.uses = toggled(t.uses, used.id) })
	}
}

// rekey changes a key and keeps the name, which is unique.
func (w *walker) rekey() (c Change) {
	t := w.oneOf(vm, network, vnicProfile, tag, affinityGroup, securityGroup)
	if t.id == 0 {
		return c
	}
	old := w.address(t.id)
	w.tell("change only the key of %s", t.key)
	t.key = w.fresh(t.kind)
	w.things[t.id] = t
	moved := w.manifest()
	moved.moved = map[string]string{old: w.address(t.id)}
	return Change{refused: true, remedies: []remedy{{sayMoved, []Step{{Manifest: moved}}}}}
}

func (w *walker) swapNames() {
	a := w.oneOf(anything...)
	if b := w.oneOf(a.kind); a.id != b.id {
		a.name, b.name = b.name, a.name
		w.things[a.id], w.things[b.id] = a, b
		w.tell("swap the names of %s and %s", a.key, b.key)
	}
}
