package vm

import (
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// With keep_other_nics or keep_other_tags, the state lists only what the manifest names. So a name that leaves
// the list was the manifest's, unless the list was still whole: it may then be one that a refresh had added.

// roster is the NICs or the tags of a VM, by name.
type roster struct {
	keepsOthers func(Model) schema.Bool
	// listed is what a state or a plan shows, and hidden what a state that keeps others leaves out.
	listed func(Model) []string
	hidden func(*lifecycle.Change[Model]) []string
	// isOurs reports whether an apply has made the prior list, as opposed to an import finding it.
	isOurs func(*lifecycle.Change[Model]) bool
}

var nicNames = roster{
	keepsOthers: func(m Model) schema.Bool { return m.KeepOtherNICs },
	listed:      func(m Model) []string { return m.NICs.Keys() },
	hidden:      func(c *lifecycle.Change[Model]) []string { return c.Prior.memo.OtherNICs },
	isOurs:      func(*lifecycle.Change[Model]) bool { return true }, // the apply that turned keep_other_nics on has
}

var tagNames = roster{
	keepsOthers: func(m Model) schema.Bool { return m.KeepOtherTags },
	listed:      func(m Model) []string { return m.Tags.Items() },
	hidden: func(c *lifecycle.Change[Model]) []string {
		if c.Config.Tags.IsNull() && !c.Changed(attr.Tags) { // they are not managed
			return nil
		}
		return c.Prior.memo.OtherTags
	},
	isOurs: func(c *lifecycle.Change[Model]) bool { return c.Owns(attr.Tags) },
}

// dropped returns the names that a change takes from the VM, or may.
func (r roster) dropped(c *lifecycle.Change[Model]) []string {
	had := r.listed(c.Prior)
	switch kept, keeps := r.keepsOthers(c.Prior).Get(), r.keepsOthers(c.Planned).Get(); {
	case keeps && (!kept || !r.isOurs(c)):
		return nil
	case kept && !keeps:
		had = union(had, r.hidden(c)...)
	}
	return without(had, r.listed(c.Planned)...)
}

// released returns the names that leave the state, and stay on the VM.
func (r roster) released(c *lifecycle.Change[Model]) []string {
	return without(r.listed(c.Prior), union(r.dropped(c), r.listed(c.Planned)...)...)
}

// releaseOthers comes before all that can fail, or the next plan would take what was released for the manifest's own.
func releaseOthers(a *lifecycle.Apply[Model]) {
	a.State.memo.OtherNICs = without(a.Prior.nicOrder(), a.Planned.NICs.Keys()...)
	for _, name := range nicNames.released(&a.Change) {
		a.State.NICs = a.State.NICs.Without(name)
	}
	if released := tagNames.released(&a.Change); len(released) > 0 {
		a.State.Tags = schema.SetOf(without(a.State.Tags.Items(), released...))
	}
}

// otherNICs returns memo.OtherNICs for a VM that has been read.
func otherNICs(observed, prior Model) []string {
	return union(only(prior.memo.OtherNICs, observed.NICs.Keys()...), without(observed.NICs.Keys(), prior.NICs.Keys()...)...)
}

// hideOthers takes what is left alone out of a VM that has been read.
func hideOthers(m *Model, prior Model) {
	if prior.KeepOtherNICs.Get() {
		for _, name := range without(m.NICs.Keys(), prior.NICs.Keys()...) {
			m.NICs = m.NICs.Without(name)
		}
	}
	if prior.KeepOtherTags.Get() && m.Tags.IsKnown() {
		m.memo.OtherTags = without(m.Tags.Items(), prior.Tags.Items()...)
		m.Tags = schema.SetOf(only(m.Tags.Items(), prior.Tags.Items()...))
	}
}
