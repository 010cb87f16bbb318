package resources_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/provider"
	"terraform-provider-zvirt/schema"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const storedID = "0a1b2c3d-0000-4000-8000-00000000abcd"

var oddScalars = []any{
	nil, true, false, 0, -1, 1.5, 1 << 30, 1e300, "", "nic1", "virtio", "up", "5m", "192.0.2.1", "Имя <&>\x00",
	storedID, strings.ToUpper(storedID),
}

// oddState draws an object with the declared names, a few others, and values of any type.
func oddState(random *rand.Rand, object *schema.Object, depth int) map[string]any {
	fields := map[string]any{}
	for _, name := range []string{"name", "interface", "nat_rule", "initialization_nic", "unheard_of"} {
		if depth == 0 && random.IntN(2) > 0 || random.IntN(8) == 0 { // they recurse, and would be most of the text
			fields[name] = oddValue(random, object, depth+2)
		}
	}
	for _, attribute := range object.Attributes() {
		if random.IntN(4) > 0 {
			fields[attribute.Name] = oddValue(random, attribute.Nested(), depth+1)
		}
	}
	return fields
}

func oddValue(random *rand.Rand, nested *schema.Object, depth int) any {
	element := func() any {
		if nested != nil && depth < 4 && random.IntN(5) > 0 {
			return oddState(random, nested, depth)
		}
		return oddScalars[random.IntN(len(oddScalars))]
	}
	switch random.IntN(8) {
	case 0:
		return []any{}
	case 1:
		return []any{element()}
	case 2:
		twin := element()
		return []any{twin, element(), twin}
	case 3:
		return map[string]any{"nic1": element(), "": element()}
	default:
		return element()
	}
}

// FuzzUpgradeState holds that any state with an id opens, and that nothing makes the upgrader or a move panic.
func FuzzUpgradeState(f *testing.F) {
	for seed := range uint64(90) {
		f.Add(seed, []byte([]string{"", "null", "[]", `{"id": 7}`, `{"id": "x", "nic": [[`}[seed%5]))
	}
	f.Fuzz(func(t *testing.T, seed uint64, junk []byte) {
		random := rand.New(rand.NewPCG(seed, 0))
		for _, kind := range resources.Catalog().Resources {
			fields := oddState(random, kind.Object(), 0)
			fields["id"] = storedID
			raw, err := json.Marshal(fields)
			if err != nil {
				t.Fatal(err)
			}
			var d schema.Diagnostics
			state := kind.UpgradeState(int64(seed%uint64(kind.Version()+1)), raw, &d)
			kind.Object().ToWire(state, &d)
			if d.HasError() || state.HasUnknown() || kind.Object().Text(state, "id") != storedID {
				t.Fatalf("%s does not open %s: %v", kind.TypeName(), raw, d)
			}

			opensOrRefuses := func(state schema.Data, d *schema.Diagnostics) {
				if kind.Object().ToWire(state, d); d.HasError() != state.IsNull() || state.HasUnknown() {
					t.Fatalf("%s gives %v and %v for %s or %q", kind.TypeName(), state, d, raw, junk)
				}
			}
			for _, stored := range [][]byte{raw, junk} {
				d := new(schema.Diagnostics)
				opensOrRefuses(kind.UpgradeState(0, stored, d), d)
				for _, source := range []string{"ovirt_vm", "ovirt_disk", "ovirt_disk_from_image",
					"ovirt_disk_attachment", "ovirt_template", "ovirt_tag", "ovirt_affinity_group",
					"ovirt_image_transfer", "ovirt_snapshot", "ovirt_network", "ovirt_vnic_profile"} {
					d := new(schema.Diagnostics)
					opensOrRefuses(kind.MoveState(source, stored, d), d)
				}
			}
		}
	})
}

func connectedToSimulator(f *testing.F) (*simulator.Simulator, *lifecycle.Run) {
	sim, err := simulator.Start(simulator.Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(sim.Close)
	for _, variable := range sim.Env() {
		name, value, _ := strings.Cut(variable, "=")
		f.Setenv(name, value)
	}
	var d schema.Diagnostics
	connection := provider.Connect(provider.Schema.FromJSON([]byte("{}")), "test", &d)
	if d.HasError() {
		f.Fatal(d)
	}
	f.Cleanup(connection.End)
	return sim, connection
}

// plainPath is made of fixed words and ids, so no text of an import id has reached it.
var plainPath = regexp.MustCompile(`^(/([a-z][a-z_-]*|v2\.0|[0-9a-f-]{36}))+$`)

// FuzzImportID holds that an import id gives a refusal, no object, or one that it names, and never a write.
func FuzzImportID(f *testing.F) {
	sim, connection := connectedToSimulator(f)
	vm := sim.SeedFleet(1)[0]
	pieces := []string{
		"", " ", ".", "..", "*", "?A=1", "#", "%2F", `X" or name="*`, "Имя", "\x00", "\xff", "\r\n",
		strings.Repeat("X", 2000), "dnat", "192.0.2.1", "10.0.0.0/24",
		vm.Name, vm.ID, strings.ToUpper(vm.ID), vm.Attachments[0].Disk.ID, engine.IDs.Cluster, storedID,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, piece := range pieces {
		f.Add(piece)
		for extra := range 4 {
			id := piece
			for range extra + 1 {
				id += "/" + pieces[random.IntN(len(pieces))]
			}
			f.Add(id)
		}
	}
	f.Add(fmt.Sprintf(" %s/%s/\r\n", strings.ToUpper(vm.ID), vm.Attachments[0].Disk.ID))
	f.Fuzz(func(t *testing.T, id string) {
		for _, kind := range resources.Catalog().Resources {
			sim.ClearRequests()
			var d schema.Diagnostics
			state := kind.ImportState(t.Context(), connection, id, &d)
			if d.HasError() != state.Data.IsNull() {
				t.Fatalf("%s gives %v and %v", kind.TypeName(), state.Data, d)
			}
			if !d.HasError() {
				state = kind.ReadState(t.Context(), connection, state, &d)
			}
			if !d.HasError() && !state.Data.IsNull() && !isNamedBy(id, kind.Object(), state.Data) {
				t.Errorf("%s imports %s, which the id does not name", kind.TypeName(), kind.Object().Text(state.Data, "id"))
			}
			for _, r := range sim.Requests() {
				signsIn := strings.Contains(r.Path, "/sso/") || strings.HasSuffix(r.Path, "/tokens")
				if !signsIn && (r.Method != http.MethodGet || !plainPath.MatchString(r.Path)) {
					t.Errorf("importing a %s sent %s", kind.TypeName(), r)
				}
			}
		}
	})
}

func isNamedBy(id string, object *schema.Object, state schema.Data) bool {
	return slices.ContainsFunc(object.Attributes(), func(a *schema.Attribute) bool {
		return slices.Contains([]string{"id", "name", "alias"}, a.Name) &&
			strings.Contains(strings.ToLower(id), strings.ToLower(object.Text(state, a.Name)))
	})
}
