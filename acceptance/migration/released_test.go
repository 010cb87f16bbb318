package migration

import (
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/simulator/sdn"
)

// stateLeaves returns the values in a state's attributes, identities and private data, by path.
func stateLeaves(t *testing.T, state string) map[string]string {
	leaves := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, item := range value {
				walk(path+"."+key, item)
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprint(path, ".", i), item)
			}
		default:
			leaves[path] = fmt.Sprint(value)
		}
	}
	type instance struct {
		Attributes, Identity any
		Private              []byte
	}
	for _, resource := range harness.DecodeJSON[struct {
		Resources []struct {
			Type      string
			Instances []instance
		}
	}](t, state).Resources {
		stored := resource.Instances[0]
		walk(resource.Type, stored.Attributes)
		walk(resource.Type+":identity", stored.Identity)
		walk(resource.Type+":private", harness.DecodeJSON[any](t, string(stored.Private)))
	}
	return leaves
}

var (
	generatedID  = regexp.MustCompile(`^([0-9a-f-]{36}|[0-9a-f:]{17})$`)
	privateField = regexp.MustCompile(`"private": "([^"]*)"`)
)

// repointed returns a released state with the ids and MAC addresses that the objects of a live one have.
func repointed(t *testing.T, released, live string) string {
	var pairs []string
	liveLeaves := stateLeaves(t, live)
	for path, old := range stateLeaves(t, released) {
		if generatedID.MatchString(old) && generatedID.MatchString(liveLeaves[path]) {
			pairs = append(pairs, old, liveLeaves[path])
		}
	}
	ids := strings.NewReplacer(pairs...)
	return privateField.ReplaceAllStringFunc(ids.Replace(released), func(field string) string {
		private := harness.DecodeJSON[[]byte](t, strings.TrimPrefix(field, `"private": `))
		return fmt.Sprintf(`"private": %q`, base64.StdEncoding.EncodeToString([]byte(ids.Replace(string(private)))))
	})
}

var freeze = flag.Bool("freeze", false, "write state.json for the release that has only its main.tf")

func TestReleasedStateOpensWhole(t *testing.T) {
	for _, release := range []string{"2.0.0", "2.1.0"} {
		t.Run(release, func(t *testing.T) { opensWhole(t, "../testdata/released-"+release) })
	}
}

func opensWhole(t *testing.T, fixture string) {
	w := harness.Essential(t, harness.Terraform)
	if err := os.CopyFS(w.Dir, os.DirFS(fixture)); err != nil {
		t.Fatal(err)
	}
	network, subnet := byhand.Subnet(t, w.Sim, "outer", "198.51.100")
	w.Env = append(w.Env, "TF_VAR_outer_network="+network, "TF_VAR_outer_subnet="+subnet)
	w.Must("apply", "-auto-approve", "-var=serial_console=false")
	w.Must("apply", "-auto-approve") // stages a change that only private state knows of
	if _, err := os.Stat(fixture + "/state.json"); err != nil && *freeze {
		t.Skip("frozen:", os.WriteFile(fixture+"/state.json", []byte(w.ReadFile("terraform.tfstate")), 0o644))
	}
	released := repointed(t, w.ReadFile("state.json"), w.ReadFile("terraform.tfstate"))
	w.WriteFile("terraform.tfstate", released)
	untouched := w.Watch()

	w.PlansNothing("-refresh=false")
	w.Must("apply", "-auto-approve").Says("No changes")
	untouched()
	reopened := stateLeaves(t, w.ReadFile("terraform.tfstate"))
	for path, value := range stateLeaves(t, released) {
		harness.Equal(t, path, reopened[path], value)
	}

	// Only private state tells that an apply made these settings, so that removing them undoes them.
	w.WriteFile("terraform.tfstate", released)
	w.Apply(regexp.MustCompile(`.*# removable`).ReplaceAllString(w.ReadFile("main.tf"), ""))
	routed := slices.ContainsFunc(w.Router("edge").Routes,
		func(route sdn.Route) bool { return strings.Contains(fmt.Sprint(route), "172.20.0.0/16") })
	harness.Equal(t, "what was removed",
		[]any{w.VM("web").Description, w.Disk("data").Description, len(w.Disk("data").VMIDs), routed}, []any{"", "", 0, false})
	harness.Equal(t, "power", w.Power("web"), nil)
}
