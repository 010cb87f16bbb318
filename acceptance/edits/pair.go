package edits

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The blocks of a pair's manifest that edits know of.
const (
	held, holder = "held", "holder"
	// obstacle is made of the holder, and holds on when that lets go.
	obstacle = "obstacle"
	// other takes the held object's place, for a holder that cannot do without one.
	other = "other"
)

// Pair is one way in which a resource holds another.
type Pair struct {
	Name string
	// through lists the holder's attributes that make the link.
	through []string
	// objects are the held one, the holder, and what they need.
	objects []object
	// givenUp are the arguments with which the holder lets go. If there are none, it has to go itself.
	givenUp args
	// refused are the edits that must be refused. All others must work.
	refused Edit
}

// Edit is something that a person does to a pair. A sum of edits is a set.
type Edit uint

// The edits are in the order in which they are made, each from what the last has left.
const (
	heldReplaced Edit = 1 << iota // with -replace
	heldRenamed                   // a new key, and with it a new name
	heldRekeyed                   // a new key, and the same name
	holderReplaced
	holderRenamed
	holderRekeyed
	heldDropped // its key is gone from for_each, and the holder lets go
	heldRemoved // its block is gone, so that nothing orders the two plans
	kept        // it is removed, and the holder keeps it by its literal id
	unset       // it is removed with the holder's line, whose absence leaves the value as it is
	holderRemoved
	bothRemoved
	outside // it is removed, and the holder is in another state. The refusal is the apply's, but for what must be empty
)

var editNames = map[Edit]string{
	heldReplaced: "held-replaced", heldRenamed: "held-renamed", heldRekeyed: "held-rekeyed",
	holderReplaced: "holder-replaced", holderRenamed: "holder-renamed", holderRekeyed: "holder-rekeyed",
	heldDropped: "held-dropped", heldRemoved: "held-removed", kept: "kept", unset: "unset",
	holderRemoved: "holder-removed", bothRemoved: "both-removed", outside: "outside",
}

func (e Edit) String() string { return editNames[e] }

// The phrases by which a refusal names its remedy.
const (
	sayMoved    = "moved {"
	saySameEdit = "In the same edit"
	sayOwnApply = "in an apply of its own first"
	sayEmptyIt  = "Move or delete them in an apply of their own first"
)

// Edits lists those that can be made to the pair.
func (p Pair) Edits() (all []Edit) {
	for e := heldReplaced; e <= outside; e <<= 1 {
		nameless := e == holderRenamed && kinds[p.Start().in(holder).kind].namedBy == ""
		if !nameless && (e != unset || p.canUnset()) {
			all = append(all, e)
		}
	}
	return all
}

// canUnset reports whether the holder keeps the object without the line that names it.
// An occupant must name what it is in, unless it is only a part of the holder.
func (p Pair) canUnset() bool {
	isRequired := kinds[p.Start().in(held).kind].mustBeEmpty && !strings.Contains(p.through[0], ".")
	return p.Start().hasBlock(other) && !isRequired
}

// Start is the pair's first manifest.
func (p Pair) Start() Manifest { return Manifest{objects: p.objects} }

// NeedsSDN reports whether the pair has an object of the SDN.
func (p Pair) NeedsSDN() bool {
	return slices.ContainsFunc(p.objects, func(o object) bool { return kinds[o.kind].ofSDN })
}

// NeedsUpload reports whether the pair has an image.
func (p Pair) NeedsUpload() bool {
	return slices.ContainsFunc(p.objects, func(o object) bool { return o.kind == image })
}

// NeedsLUN reports whether the pair takes local.lun, which nothing else may have meanwhile.
func (p Pair) NeedsLUN() bool {
	return slices.ContainsFunc(p.objects, func(o object) bool { return o.kind == lun })
}

// NeedsSpares reports whether the pair takes the spare hosts, and perhaps the spare storage.
func (p Pair) NeedsSpares() bool {
	return slices.ContainsFunc(p.objects, func(o object) bool { return o.kind == host })
}

// LeavesWiring reports whether an edit removes a host with a bond or a network still on it, which the machine then keeps.
func (p Pair) LeavesWiring(e Edit) bool {
	return e == outside && p.Start().in(held).kind == host && slices.Contains([]string{bond, hostNetwork}, p.Start().in(holder).kind)
}

// NeedsStorage reports whether the pair makes a storage domain.
func (p Pair) NeedsStorage() bool {
	return slices.ContainsFunc(p.objects, func(o object) bool { return o.kind == domain })
}

// NeedsEnforcedQuotas reports whether local.datacenter, cluster and data must be of a data center that enforces quotas.
func (p Pair) NeedsEnforcedQuotas() bool { return strings.HasPrefix(p.Name, enforcedPrefix) }

// Edit makes an edit to a manifest of a pair, and returns the one from which the next edit can start.
func (s *Stage) Edit(p Pair, e Edit, from Manifest, mode Mode) (Manifest, error) {
	if e == outside {
		return from, s.removesUnderOutsider(p, from, mode)
	}
	if err := s.reach(from); err != nil {
		return from, err
	}
	c := p.change(e, from, s.literal)
	c.from, c.refused = from, p.refused&e != 0
	if e == kept && p.holdsByName() {
		return from, s.describe(s.warns(c.to, from.in(held), mode), from, c.to)
	}
	if err := s.Try(c, mode); err != nil || e >= heldDropped {
		return from, err
	}
	return c.to.Manifest, nil
}

// holdsByName is for a VM's tags. Under ignore_changes a VM seems to ask for each tag that it has, so a plan that
// removes one which the VM keeps can only warn.
func (p Pair) holdsByName() bool { return p.through[0] == "tags" }

// literal returns the value of a reference, in quotes.
func (s *Stage) literal(address, attribute string) string {
	return strconv.Quote(s.Workspace.Attr(address, attribute))
}

func (p Pair) change(e Edit, m Manifest, literal func(address, attribute string) string) Change {
	subject := m.in(held)
	if e&(holderReplaced|holderRenamed|holderRekeyed|holderRemoved) != 0 {
		subject = m.in(holder)
	}
	removed := Step{Manifest: p.letGo(m).without(m.in(held))}
	c := Change{to: removed}
	switch e {
	case heldReplaced, holderReplaced:
		c.to = Step{m, []string{subject.address()}}
	case heldRenamed, heldRekeyed, holderRenamed, holderRekeyed:
		next := subject
		if next.key += "x"; e&(heldRenamed|holderRenamed) != 0 {
			next.name += "x"
		}
		c.to = Step{Manifest: m.with(subject, next)}
		moved := c.to
		moved.moved = map[string]string{subject.address(): next.address()}
		c.remedies = []remedy{{sayMoved, []Step{moved}}}
	case heldDropped:
		c.to.Manifest = removed.leavingBlocksOf(m)
	case kept, unset:
		c.to.Manifest = p.keeping(m, e, literal)
	case holderRemoved:
		c.to.Manifest = m.without(subject)
	case bothRemoved:
		c.to = Step{}
	default:
	}
	mended := c.to
	if e&(kept|unset) != 0 {
		mended = removed
	}
	c.remedies = append(c.remedies, remedy{sayEmptyIt, []Step{{Manifest: p.freed(m)}, mended}})
	mended.Manifest = mended.unobstructed()
	c.remedies = append(c.remedies, remedy{saySameEdit, []Step{mended}}, remedy{sayOwnApply, []Step{{Manifest: p.freed(m)}, c.to}})
	return c
}

// letGo returns a manifest in which the holder has given the object up.
func (p Pair) letGo(m Manifest) Manifest {
	if p.givenUp == nil {
		return m.without(m.in(holder))
	}
	next := m.in(holder)
	next.args = next.args.and(p.givenUp)
	return m.with(m.in(holder), next)
}

// freed returns a manifest in which nothing holds the object.
func (p Pair) freed(m Manifest) Manifest { return p.letGo(m.unobstructed()) }

func (m Manifest) unobstructed() Manifest {
	m.objects = slices.DeleteFunc(slices.Clone(m.objects), func(o object) bool { return o.block == obstacle })
	return m
}

// keeping returns a manifest without the held object, in which the holder does not let go.
func (p Pair) keeping(m Manifest, e Edit, literal func(address, attribute string) string) Manifest {
	rest, others := m.without(m.in(held)), m.without(m.in(holder))
	next := m.in(holder).rewritten(func(expression string) string {
		return reference.ReplaceAllStringFunc(expression, func(text string) string {
			if match := reference.FindStringSubmatch(text); others.has(match[1]) && !rest.has(match[1]) {
				return literal(match[1], match[2])
			}
			return text
		})
	})
	if argument, nested, isNested := strings.Cut(p.through[0], "."); e == unset && isNested {
		next.args[argument] = regexp.MustCompile(`, `+nested+` = "[^"]*"`).ReplaceAllString(next.args[argument], "")
	} else if e == unset {
		next.args = next.args.and(args{p.through[0]: ""})
	}
	return m.with(m.in(holder), next).without(m.in(held))
}

// leavingBlocksOf returns the manifest with the empty blocks of what it has lost. As when one map drives them all, the
// holder still depends on the block of the held object.
func (m Manifest) leavingBlocksOf(before Manifest) Manifest {
	m.emptied = before.beyond(m)
	if old := before.in(holder); m.has(old.address()) {
		next := m.in(holder)
		next.args = next.args.and(args{"depends_on": fmt.Sprintf("[%s]", before.in(held).resource())})
		return m.with(old, next)
	}
	return m
}

// one is an object that is alone in its block.
func one(kind, block string, a args) object {
	return object{kind: kind, block: block, key: "a", name: block, args: a}
}

// valueOf refers to an attribute of an object that is alone in its block.
func valueOf(kind, block, attribute string) string {
	return one(kind, block, nil).address() + "." + attribute
}

func idOf(kind, block string) string { return valueOf(kind, block, "id") }

func short(kind string) string { return strings.TrimPrefix(kind, "zvirt_") }
