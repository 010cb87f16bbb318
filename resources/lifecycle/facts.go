package lifecycle

// Facts is the one way in which the resources of a run tell each other something. A package
// variable declares a sort of fact, with a V for each K. The values belong to the run.
type Facts[K comparable, V any] struct{ _ byte } // with a size, so that each variable has its own address

// With calls use with the facts, while nobody else reads or writes any.
func (f *Facts[K, V]) With(run *Run, use func(map[K]V)) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.facts[f] == nil {
		run.facts[f] = map[K]V{}
	}
	use(run.facts[f].(map[K]V))
}

// Add records a fact unless its key has one, and reports whether it did.
func (f *Facts[K, V]) Add(run *Run, key K, value V) (added bool) {
	f.With(run, func(facts map[K]V) {
		if _, known := facts[key]; !known {
			facts[key], added = value, true
		}
	})
	return added
}

// Get returns a fact, or the zero value.
func (f *Facts[K, V]) Get(run *Run, key K) (value V) {
	f.With(run, func(facts map[K]V) { value = facts[key] })
	return value
}

var changing Facts[string, bool]

// WillChange reports whether this run has planned a change to an object. One that is referred to is planned first.
func (r *Run) WillChange(id string) bool { return changing.Get(r, id) }
