package protocol

import (
	"net/http"
	"regexp"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
)

// importAdvice finds the id in what the provider says of an object that it does not adopt.
var importAdvice = regexp.MustCompile(`(?:Disk |import it as |id = ")([0-9a-f/-]{36,})(?: is already called|\.|")`)

// reclaim does as the provider says after a killed create: it applies with adopt_existing, and imports what is named instead.
// If the engine never got the create, that apply makes the object.
func (r *rig) reclaim(absent core.Resource, config cty.Value) core.Resource {
	r.Helper()
	r.set("adopt_existing", cty.True)
	defer r.set("adopt_existing", cty.NullVal(cty.Bool))
	if absent.Type == "zvirt_image" {
		r.discardUpload(config.GetAttr("alias").AsString())
	}
	r.Configure()
	found := absent
	plan, d := r.Plan(absent, config)
	if !d.Failed() && !importAdvice.MatchString(d.String()) {
		found, d = r.Apply(plan, config)
	}
	if advice := importAdvice.FindStringSubmatch(d.String()); advice != nil {
		found, d = r.Import(absent.Type, advice[1], nil)
	}
	r.Must(d)
	r.Configure()
	found, d = r.Refresh(found)
	r.Must(d)
	return found
}

// discardUpload lets a killed upload time out, and deletes any disk that is left of it, since that may lack data.
func (r *rig) discardUpload(alias string) {
	r.Helper()
	r.Sim.ExpireTransfers()
	r.Sim.WaitIdle()
	if disk, exists := r.Sim.Disk(alias); exists {
		if _, err := cases.Simulated(r.Sim).Do(http.MethodDelete, "/disks/"+disk.ID, ""); err != nil {
			r.Fatalf("%v", err)
		}
	}
}
