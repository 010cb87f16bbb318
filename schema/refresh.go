package schema

// Fill says which null attributes of a state a refresh fills in.
type Fill uint8

const (
	// FillNone leaves null what the manifest does not manage.
	FillNone Fill = iota
	// FillUnmanaged also fills Unmanaged attributes, for a state that another provider wrote.
	FillUnmanaged
	// FillAll also fills Optional ones, for an import.
	FillAll
)

// Refresh merges what the engine shows into prior. An unknown in observed means
// "cannot be read", and keeps the prior value. So does another spelling of it.
func (o *Object) Refresh(prior, observed Data, fill Fill) Data {
	return o.zip(nil, observed, prior, func(at place, observed, prior Data) (Data, bool) {
		switch {
		case at.writeOnly:
			return Data{}, false
		case at.Change == StateOnly && prior.IsNull() && (fill != FillAll || !observed.isKnown()):
			return at.fallback, false
		case at.Change == StateOnly && prior.IsNull():
			return observed, false
		case at.Change == StateOnly, observed.presence == unknown:
			return prior, false
		case prior.IsNull() && !at.isFilled(fill):
			return Data{}, false
		case prior.IsNull() && fill == FillAll && at.Unset != Required && at.Unset != Computed && !at.isValid(observed):
			return Data{}, false // a generated manifest could not hold it
		case !prior.IsNull() && at.sameOrEmpty(prior, observed):
			return prior, false
		default:
			return observed, true
		}
	})
}

func (at place) isFilled(fill Fill) bool {
	switch at.Unset {
	case Optional:
		return fill == FillAll || at.isBlockSet() || at.fresh && at.nested == nil
	case Unmanaged:
		return fill != FillNone || at.fresh
	default:
		return true
	}
}

// WithDefaults gives a state that lacks them the defaults of the provider's own settings.
func (o *Object) WithDefaults(state Data) Data {
	return o.zip(nil, state, Data{}, func(at place, value, _ Data) (Data, bool) {
		switch {
		case !value.IsNull():
			return value, true
		case at.Unset == Empty, at.isBlockSet():
			return Data{presence: known}, false
		case at.Change == StateOnly:
			return at.fallback, false
		default:
			return value, false
		}
	})
}
