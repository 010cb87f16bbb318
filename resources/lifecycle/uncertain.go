package lifecycle

import (
	"fmt"

	"terraform-provider-zvirt/schema"
)

// warnOfUncertainReplacement is for data that is replaced only because a value is not known yet. Core cannot take
// that back once the value turns out the same. It is no error, since a value that is really new looks just so.
func (r *Resource[M, E]) warnOfUncertainReplacement(p *Plan[M], replacing schema.Fields) {
	if !r.HoldsData || len(replacing) == 0 || len(replacing.Without(r.Schema.Unknown(p.Planned))) > 0 {
		return
	}
	remedy := fmt.Sprintf("set %s in the manifest", replacing) // it follows from another value
	if written := replacing.Only(r.Schema.Unknown(p.Config)); len(written) > 0 {
		remedy = fmt.Sprintf("add %s to its lifecycle's ignore_changes", written)
	}
	p.Warnf(replacing[0], "Replaced for a value that is not known yet",
		"The %s of %s %s is not known until apply. So the %[2]s is replaced, and the new one has none of its data, "+
			"even if the value turns out the same. A common cause is a data source that waits for a depends_on, its own or its module's. "+
			"To keep the %[2]s, %[4]s, or first apply what the value waits for with -target.",
		replacing, r.Noun, r.label(&Apply[M]{Change: p.Change, State: p.Prior}), remedy)
}
