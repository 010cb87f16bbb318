package adoption

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/simulator/engine"
)

func listBlock(kind, name string, filter ...string) string {
	return fmt.Sprintf("list %q %q {\nprovider = zvirt\n%s\n}\n", kind, name, tf.Block("config", filter...))
}

func TestQueryAdoptsEverythingInOneGo(t *testing.T) {
	w := estateWorkspace(t, harness.Terraform)
	made := madeElsewhere(t, w, cases.Estate+cases.EstateLUN+cases.SDNEstate+siteEstate)
	sdn := byhand.NewTopology(t, w)
	bare, _ := sdn.Router("", sdn.Subnets[1])
	want := append(buildEstate(w, sdn, 20), sdn.Edge, bare)
	for _, disk := range w.Sim.Disks() {
		// A disk that came with the template goes with its VM, unless a namesake puts that in doubt.
		isNotBoot := func(a engine.Attachment) bool { return a.Disk.Alias != "boot" }
		native := disk.Alias == "boot" && (len(disk.VMIDs) == 0 ||
			len(slices.DeleteFunc(w.VM(disk.VMIDs[0]).Attachments, isNotBoot)) == 1 &&
				w.VM(disk.VMIDs[0]).OriginalTemplateID != engine.IDs.Blank)
		if !native && disk.Alias != "lun" && disk.ContentType == "data" && !slices.Contains(made, disk.ID) {
			want = append(want, disk.ID)
		}
	}
	untouched := w.Watch()

	var query string
	for _, list := range resources.Catalog().Lists {
		query += fmt.Sprintf("list %q \"all\" {\nprovider = zvirt\n}\n", list.TypeName())
	}
	w.WriteFile("all.tfquery.hcl", query)
	w.Must("query", "-generate-config-out=generated.tf")
	w.Apply("").Says(" to import, 0 to add, 0 to change, 0 to destroy")
	untouched()

	var got []string
	kinds, adopted := map[string]bool{}, map[string]bool{}
	for address := range w.State() {
		id := w.ID(address)
		kind, _, _ := strings.Cut(address, ".")
		if adopted[id] {
			t.Errorf("%s is not the only resource that has %s", address, id)
		}
		kinds[kind], adopted[id] = true, true
		if slices.Contains([]string{"zvirt_vm", "zvirt_disk", "zvirt_router"}, kind) && !slices.Contains(made, id) {
			got = append(got, id)
		}
	}
	harness.Equal(t, "VMs, disks and routers made by hand", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	harness.Equal(t, "kinds adopted", len(kinds), len(resources.Catalog().Lists))
	for _, id := range append(made, sdn.EdgePort, sdn.EdgeDNAT, sdn.Group, engine.IDs.Linux) {
		harness.Equal(t, id+" is adopted", adopted[id], true)
	}
	// An empty plan proves nothing of a setting whose line was left out.
	generated := strings.Join(strings.Fields(w.ReadFile("generated.tf")), " ")
	for _, line := range siteSettings {
		harness.Equal(t, line+" is generated", strings.Contains(generated, line), true)
	}
	ids := engine.IDs
	for _, id := range []string{ids.Blank, ids.Network, ids.DefaultQuota, ids.MACPool, ids.UserRole, sdn.Profile} {
		harness.Equal(t, id+" is adopted", adopted[id], false)
	}
}

// madeElsewhere applies a manifest and forgets it, and returns the ids of its objects.
func madeElsewhere(t *testing.T, w *harness.Workspace, manifest string) (ids []string) {
	locals := cases.OfSimulator()
	locals.Provide(t, cases.Simulated(w.Sim), manifest)
	// The workspace has locals of its own.
	w.Write(regexp.MustCompile(`local\.\w+`).ReplaceAllStringFunc(manifest, func(reference string) string {
		return strconv.Quote(locals[strings.TrimPrefix(reference, "local.")])
	}))
	w.Must("apply", "-auto-approve")
	for address := range w.State() {
		if !strings.HasPrefix(address, "data.") {
			ids = append(ids, w.ID(address))
		}
	}
	if err := os.Remove(w.Path("terraform.tfstate")); err != nil {
		t.Fatal(err)
	}
	w.Write("")
	return ids
}

func TestQueryFilters(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	byhand.RunningVM(w, "web-1")
	byhand.VM(w, "web-2", engine.IDs.Linux, "")
	db := byhand.VM(w, "db", engine.IDs.Linux, "")
	w.ByHand("POST", "/tags", `<tag><name>prod</name></tag>`)
	w.ByHand("POST", "/vms/"+db+"/tags", `<tag><name>prod</name></tag>`)
	byhand.Disk(w, db, "tables")
	w.ByHand("POST", "/disks", strings.Replace(byhand.DiskXML("archive"), engine.IDs.Data, engine.IDs.Data2, 1))

	for _, name := range []string{"edge", "lab"} {
		byhand.SDN(t, w.Sim, "POST", "routers", "router", `{"name": %q}`, name)
	}

	w.WriteFile("some.tfquery.hcl", listBlock("zvirt_router", "named", `name_pattern = "e???"`)+
		listBlock("zvirt_vm", "named", `name_pattern = "web-*"`)+listBlock("zvirt_vm", "running", `status = "up"`)+
		listBlock("zvirt_vm", "tagged", `tag = "prod"`)+
		listBlock("zvirt_vm", "elsewhere", fmt.Sprintf("cluster_id = %q", engine.IDs.SecondaryCluster))+
		listBlock("zvirt_disk", "named", `name_pattern = "t*"`)+
		listBlock("zvirt_disk", "placed", fmt.Sprintf("storage_domain_id = %q", strings.ToUpper(engine.IDs.Data2))))
	found := map[string][]string{}
	for line := range strings.Lines(w.Must("query").Text) {
		if words := strings.Fields(line); len(words) == 3 && strings.HasPrefix(line, "list.") {
			found[words[0]] = append(found[words[0]], words[2])
		}
	}
	harness.Equal(t, "found", found, map[string][]string{
		"list.zvirt_vm.named": {"web-1", "web-2"}, "list.zvirt_vm.running": {"web-1"}, "list.zvirt_vm.tagged": {"db"},
		"list.zvirt_disk.named": {"tables"}, "list.zvirt_disk.placed": {"archive"}, "list.zvirt_router.named": {"edge"},
	})
}

func TestQuerySaysWhenItsLimitHidesObjects(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	w.Sim.SeedFleet(101)
	w.WriteFile("all.tfquery.hcl", listBlock("zvirt_vm", "all"))
	w.Must("query").Says("101 objects match", "fleet-0099").Omits("fleet-0100")
	w.WriteFile("all.tfquery.hcl", "list \"zvirt_vm\" \"all\" {\nprovider = zvirt\nlimit = 101\n}\n")
	w.Must("query").Says("fleet-0100").Omits("objects match")
}

func TestImportByIdentity(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	vm := byhand.RunningVM(w, "web")
	disk := byhand.Disk(w, vm, "logs")
	untouched := w.Watch()
	const byIdentity = "import {\nto = zvirt_disk_attachment.logs\nidentity = { vm_id = %q, disk_id = %q }\n}\n"
	w.Apply(fmt.Sprintf(byIdentity, vm, strings.ToUpper(disk)) +
		tf.Resource("zvirt_disk_attachment", "logs", fmt.Sprintf("vm_id = %q\ndisk_id = %q", vm, disk))).
		Says("1 to import, 0 to add, 0 to change")
	untouched()
	state := harness.DecodeJSON[struct {
		Resources []struct {
			Instances []struct{ Identity map[string]string }
		}
	}](t, w.ReadFile("terraform.tfstate"))
	harness.Equal(t, "identity", state.Resources[0].Instances[0].Identity, map[string]string{"vm_id": vm, "disk_id": disk})
}
