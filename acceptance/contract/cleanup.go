package contract

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
)

// collections are where a POST makes something that outlives its parent, in the order in which they can be emptied.
var collections = []string{
	"/imagetransfers", "/vmpools", "/vms", "/disks", "/templates", "/clusters/*/affinitygroups", "/affinitylabels",
	"/storagedomains", "/hosts", "/vnicprofiles",
	"/networks", "/diskprofiles", "/cpuprofiles", "/datacenters/*/qoss", "/datacenters/*/quotas", "/tags", "/roles",
	"/clusters", "/datacenters", "/macpools",
}

func rank(collection string) int {
	return slices.IndexFunc(collections, func(pattern string) bool {
		matches, _ := path.Match(pattern, collection) // the patterns are well formed
		return matches
	})
}

// noteCreation remembers what a request made, also if it was expected to be refused.
func (s *script) noteCreation(r request, got *reply) {
	collection, _, _ := strings.Cut(r.path, "?")
	if id := got.first("@id"); r.method == http.MethodPost && got.status < 300 && id != "" && rank(collection) >= 0 {
		s.made = append(s.made, collection+"/"+id)
	}
}

// cleanUp deletes what the script made, and says what it could not.
func (s *script) cleanUp() (problems []string) {
	slices.Reverse(s.made)
	slices.SortStableFunc(s.made, func(a, b string) int { return rank(path.Dir(a)) - rank(path.Dir(b)) })
	for _, object := range s.made {
		cleaner := s.newScript(context.WithoutCancel(s.ctx), "")
		cleaner.play(func(s *script) { s.destroy(object) })
		problems = append(problems, cleaner.problems...)
	}
	return problems
}

// destroy keeps at an object until it is gone, since a case may have ended in the middle of anything.
func (s *script) destroy(object string) {
	refusal := new(reply)
	for started := time.Now(); ; {
		now := s.get(object).once()
		switch status := now.first("status"); {
		case now.status == http.StatusNotFound || strings.HasPrefix(now.first("phase"), "finished"):
			return
		case path.Dir(object) == "/imagetransfers":
			phase := now.first("phase")
			if !strings.HasPrefix(phase, "cancelled") && !strings.HasPrefix(phase, "final") {
				refusal = s.act(object + "/cancel").once()
			}
		case strings.HasSuffix(status, "locked"):
		case now.first("delete_protected") == "true":
			kind := now.root.XMLName.Local
			refusal = s.put(object, "<"+kind+"><delete_protected>false</delete_protected></"+kind+">").once()
		case path.Dir(object) == "/vms" && status != "down":
			refusal = s.act(object + "/stop").once()
		case path.Dir(object) == "/hosts" && status != "maintenance":
			refusal = s.act(object + "/deactivate").once()
		case path.Dir(object) == "/storagedomains" && status == "":
			attached := "/datacenters/" + now.first("data_centers/data_center/@id") + object
			s.act(attached + "/deactivate").once()
			refusal = s.delete(attached).once()
		case path.Dir(object) == "/storagedomains":
			refusal = s.delete(object + "?format=true&host=" + s.get("/hosts").once().first("host[status=up]/@id")).once()
		default:
			refusal = s.delete(object).once()
		}
		if !s.pause(started) {
			s.abort(fmt.Sprintf("left behind: %s (%s); the last answer was %s", object, now.first("name"), refusal))
		}
	}
}
