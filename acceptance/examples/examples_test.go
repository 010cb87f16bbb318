package examples

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/simulator/engine"
)

var exampleFiles = os.DirFS("../../examples")

// examplesTestedElsewhere are the folders that have tests of their own.
var examplesTestedElsewhere = []string{
	"demo", "two-tier-network", "governed-fleet", "restart-gate", "testing", "list-resources", "recipes", "site",
}

// examplesThatFind look for objects that are there already.
var examplesThatFind = []string{
	"data-sources/zvirt_vm", "data-sources/zvirt_vms", "data-sources/zvirt_disk", "resources/zvirt_template", "resources/zvirt_snapshot",
}

// sought has the path and the body of a request that makes what an example looks for.
var sought = map[string][2]string{
	"data-sources/zvirt_tag":            {"/tags", "<tag><name>production</name></tag>"},
	"data-sources/zvirt_affinity_label": {"/affinitylabels", "<affinity_label><name>oracle</name></affinity_label>"},
	"data-sources/zvirt_affinity_group": {
		"/clusters/" + engine.IDs.Cluster + "/affinitygroups", "<affinity_group><name>apart</name></affinity_group>",
	},
	"data-sources/zvirt_vm_pool": {
		"/vmpools", `<vm_pool><name>desk</name><cluster><name>Default</name></cluster><template><name>linux</name></template></vm_pool>`,
	},
	"data-sources/zvirt_qos": {"/datacenters/" + engine.IDs.DataCenter + "/qoss", "<qos><name>guests</name><type>network</type></qos>"},
	"data-sources/zvirt_host_bond": {
		"/hosts/" + engine.IDs.Host1 + "/setupnetworks", `<action><modified_bonds><host_nic><name>bond0</name><bonding>
			<options><option><name>mode</name><value>4</value></option></options>
			<slaves><host_nic><name>eth2</name></host_nic><host_nic><name>eth3</name></host_nic></slaves>
			</bonding></host_nic></modified_bonds></action>`,
	},
	"data-sources/zvirt_lun": {
		"/disks", `<disk><alias>ledger</alias><lun_storage><logical_units><logical_unit id="3600"/></logical_units></lun_storage></disk>`,
	},
}

func TestEverythingOfferedHasAnExample(t *testing.T) {
	uses := func(file, phrase string) {
		if text, err := fs.ReadFile(exampleFiles, file); err != nil || !strings.Contains(string(text), phrase) {
			t.Errorf("examples/%s must exist and hold %s", file, phrase)
		}
	}
	offered := resources.Catalog()
	for _, kind := range offered.Resources {
		uses("resources/"+kind.TypeName()+"/resource.tf", `resource "`+kind.TypeName()+`"`)
		uses("resources/"+kind.TypeName()+"/import.sh", "import "+kind.TypeName()+".")
	}
	for _, source := range offered.DataSources {
		uses("data-sources/"+source.TypeName()+"/data-source.tf", `data "`+source.TypeName()+`"`)
	}
	for _, list := range offered.Lists {
		uses("list-resources/"+list.TypeName()+"/list-resource.tfquery.hcl", `list "`+list.TypeName()+`"`)
	}
	for _, action := range offered.Actions {
		uses("actions/"+action.TypeName()+"/action.tf", `action "`+action.TypeName()+`"`)
	}
	for _, function := range offered.Functions {
		uses("functions/"+function.Name+"/function.tf", "provider::zvirt::"+function.Name+"(")
	}
}

func TestExamplesAreFormatted(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	if err := os.CopyFS(w.Path("examples"), exampleFiles); err != nil {
		t.Fatal(err)
	}
	w.Must("fmt", "-check", "-diff", "-recursive", "examples")
}

func TestExamplesApply(t *testing.T) {
	t.Parallel()
	for _, dir := range exampleDirs(t) {
		t.Run(dir, func(t *testing.T) {
			w := exampleWorkspace(t, dir)
			if name, isAction := strings.CutPrefix(dir, "actions/"); isAction {
				for _, action := range regexp.MustCompile(`action "`+name+`" "(\w+)"`).FindAllStringSubmatch(w.ReadFile("action.tf"), -1) {
					w.Must("apply", "-auto-approve", "-invoke=action."+name+"."+action[1]).Says("Actions: 1 invoked")
				}
				return
			}
			if w.Must("apply", "-auto-approve").Has("Resources: 0 added") {
				return // it only reads
			}
			w.PlansNothing()
			w.Destroy()
		})
	}
}

// One query runs them all. Package adoption has an object of every kind, so here only the filters have something to find.
func TestListExamples(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	for _, list := range resources.Catalog().Lists {
		w.WriteFile(list.TypeName()+".tfquery.hcl",
			harness.ReadFile(t, "../../examples/list-resources/"+list.TypeName()+"/list-resource.tfquery.hcl"))
	}
	byhand.VM(w, "web-1", engine.IDs.Linux, "")
	w.ByHand("POST", "/disks", byhand.DiskXML("db-archive"))
	byhand.SDN(t, w.Sim, "POST", "security-group-rules", "security_group_rule", `{"direction": "ingress", "security_group_id": %q}`,
		byhand.NewTopology(t, w).Group)
	w.Must("query").Says("list.zvirt_vm.", "list.zvirt_disk.", "list.zvirt_router.", "list.zvirt_permission.",
		"list.zvirt_security_group_rule.")
}

func exampleDirs(t *testing.T) (dirs []string) {
	err := fs.WalkDir(exampleFiles, ".", func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains(examplesTestedElsewhere, name) {
			return fs.SkipDir
		}
		if (path.Ext(name) == ".tf" || path.Ext(name) == ".hcl") && !slices.Contains(dirs, path.Dir(name)) {
			dirs = append(dirs, path.Dir(name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}

// exampleWorkspace holds an example, and what it expects to find.
func exampleWorkspace(t *testing.T, dir string) (w *harness.Workspace) {
	if strings.HasPrefix(dir, "actions/") {
		w = harness.NewOn(t, harness.Terraform) // OpenTofu has none
	} else {
		w = harness.New(t)
	}
	if err := os.CopyFS(w.Dir, os.DirFS("../../examples/"+dir)); err != nil {
		t.Fatal(err)
	}
	switch {
	case dir == "provider":
		w.WriteFile("base.tf", "")
		w.WriteFile("ca.pem", harness.ReadFile(t, w.Sim.CAFile))
		w.Env = append(w.Env, "TF_VAR_engine="+w.Sim.URL, "ZVIRT_URL=", "ZVIRT_USERNAME=", "ZVIRT_CA_FILE=")
	case dir == "resources/zvirt_host":
		w.Env = append(w.Env, "TF_VAR_ipmi_password=secret")
	case dir == "resources/zvirt_image":
		w.QemuImg("create", "-f", "qcow2", "cloud.qcow2", "1G")
	case strings.HasPrefix(dir, "actions/"):
		w.ByHand("POST", "/vms/"+byhand.RunningVM(w, "web-1")+"/snapshots",
			"<snapshot><description>Before a release</description></snapshot>")
	case sought[dir][0] != "":
		w.ByHand("POST", sought[dir][0], sought[dir][1])
	case slices.Contains(examplesThatFind, dir):
		byhand.VM(w, "web-1", engine.IDs.Linux, "")
		w.ByHand("POST", "/disks", byhand.DiskXML("db-archive"))
		w.Baseline()
	}
	return w
}
