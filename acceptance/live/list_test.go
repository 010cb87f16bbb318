package live

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// kindsIn lists the types of a manifest's resources.
func kindsIn(manifest string) (kinds []string) {
	for _, match := range regexp.MustCompile(`resource "(\w+)"`).FindAllStringSubmatch(manifest, -1) {
		kinds = append(kinds, match[1])
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func TestListsOfAnEstate(t *testing.T) {
	target.require(t, target.account, "List: an estate", needs{terraform: true, administrator: true})
	target.begin(t, target.account, "List", 0).adoptsByQuery(cases.Estate)
}

func TestListsOfTheSDN(t *testing.T) {
	beginSDN(t, "List: the SDN", 0, needs{terraform: true}).adoptsByQuery(cases.SDNEstate)
}

func TestListOfLUNs(t *testing.T) {
	needed := needsOf(cases.EstateLUN, true)
	needed.terraform = true
	target.require(t, target.account, "List: zvirt_lun", needed)
	s := target.begin(t, target.account, "List", 0)
	s.takeLUN()
	s.adoptsByQuery(cases.EstateLUN)
}

// adoptsByQuery makes what a manifest has, and holds that one query elsewhere adopts just that.
func (s *scenario) adoptsByQuery(manifest string) {
	ids := func(w *harness.Workspace) (all []string) {
		for address := range w.State() {
			all = append(all, w.ID(address))
		}
		return slices.Sorted(slices.Values(all))
	}
	s.check("objects to find", func() { s.apply(manifest) })
	var query string
	for _, kind := range kindsIn(manifest) {
		query += cases.Block(fmt.Sprintf("list %q %q", kind, "all"), "provider = zvirt",
			cases.Block("config", fmt.Sprintf("name_pattern = %q", s.prefix+"*"))) + "\n"
	}
	s.check("one query adopts them", func() {
		other := s.elsewhere()
		other.WriteFile("all.tfquery.hcl", query)
		other.Must("query", "-generate-config-out=generated.tf")
		other.Must("apply", "-auto-approve").Says("imported, 0 added, 0 changed, 0 destroyed")
		other.PlansNothing()
		harness.Equal(s.witness, "ids", ids(other.Workspace), ids(s.Workspace))
	})
	s.check("destroy", s.destroy)
}
