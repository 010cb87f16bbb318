package acceptance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

// handMadeVM makes a stopped VM through the API alone, and returns its id. query is "" or "?clone=true".
func handMadeVM(w *harness.Workspace, name, templateID, query string, settings ...string) string {
	return w.ByHand("POST", "/vms"+query, fmt.Sprintf(`<vm><name>%s</name><cluster id=%q/><template id=%q/>%s</vm>`,
		name, engine.IDs.Cluster, templateID, strings.Join(settings, "")))
}

// handMadeRunningVM is a started thin copy of the linux template.
func handMadeRunningVM(w *harness.Workspace, name string, settings ...string) string {
	id := handMadeVM(w, name, engine.IDs.Linux, "", settings...)
	startByHand(w, id)
	return id
}

func startByHand(w *harness.Workspace, vmID string) {
	w.ByHand("POST", "/vms/"+vmID+"/start", "<action/>")
}

// handMadeDisk makes a disk of 1 GiB, attaches it, and returns its id.
func handMadeDisk(w *harness.Workspace, vmID, alias string) string {
	id := w.ByHand("POST", "/disks", diskXML(alias))
	w.ByHand("POST", "/vms/"+vmID+"/diskattachments", attachmentXML(id))
	return id
}

func addNICByHand(w *harness.Workspace, vmID, name, model, profileID string) string {
	return w.ByHand("POST", "/vms/"+vmID+"/nics", fmt.Sprintf(`<nic><name>%s</name><interface>%s</interface><vnic_profile id=%q/></nic>`, name, model, profileID))
}

func importBlock(address, id string) string {
	return fmt.Sprintf("import {\n  to = %s\n  id = %q\n}\n", address, id)
}

// foreignInstance is a resource as another provider stored it, at schema version 0.
type foreignInstance struct {
	address    string
	attributes string // JSON
	tainted    bool
}

func foreign(address, format string, values ...any) foreignInstance {
	return foreignInstance{address: address, attributes: fmt.Sprintf(format, values...)}
}

var instanceAddress = regexp.MustCompile(`^(?:(module\.\w+)\.)?(?:(data)\.)?(\w+)\.(\w+)(?:\[(\d+)])?$`)

// writeForeignState replaces the state with one that the provider at source wrote.
func writeForeignState(w *harness.Workspace, source string, instances ...foreignInstance) {
	entries := make([]string, len(instances))
	for i, instance := range instances {
		part := instanceAddress.FindStringSubmatch(instance.address)
		status := map[bool]string{true: "tainted"}[instance.tainted]
		// The private state is the SDK's {"schema_version":"0"}.
		entries[i] = fmt.Sprintf(`{"module": %q, "mode": %q, "type": %q, "name": %q, "provider": "provider[\"%s\"]",
			"instances": [{"index_key": %s, "status": %q, "schema_version": 0, "attributes": %s, "private": "eyJzY2hlbWFfdmVyc2lvbiI6IjAifQ=="}]}`,
			part[1], cmp.Or(part[2], "managed"), part[3], part[4], source, cmp.Or(part[5], "null"), status, instance.attributes)
	}
	w.WriteFile("terraform.tfstate", `{"version": 4, "terraform_version": "1.5.7", "serial": 3, "lineage": "earlier", "resources": [`+strings.Join(entries, ",")+`]}`)
}

// watchEngine starts to watch the engine. What it returns fails the test if anything has been written or powered since.
func watchEngine(t *testing.T, w *harness.Workspace) (untouched func()) {
	w.Forget()
	before := w.Sim.State()
	return func() {
		t.Helper()
		w.Sim.WaitIdle()
		harness.Equal(t, "writes", w.Writes(), nil)
		harness.Equal(t, "power events", w.Sim.PowerHistory(), nil)
		harness.Equal(t, "the engine", w.Sim.State(), before)
	}
}

func workspaceFile(t *testing.T, w *harness.Workspace, name string) string {
	t.Helper()
	text, err := os.ReadFile(w.Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decodedJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}
