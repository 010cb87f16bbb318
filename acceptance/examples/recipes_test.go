package examples

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/simulator/engine"
)

func recipe(t *testing.T, name string) string {
	return harness.ReadFile(t, "../../examples/recipes/"+name+"/main.tf")
}

// quotation is a link to an example's file, and the next block of code, with no other link or heading between them.
var quotation = regexp.MustCompile("(?s)\\]\\(\\.\\./\\.\\./examples/([^)]+\\.(?:tf|hcl))\\)[^\\[#]*?```terraform\n(.*?)```")

func TestRecipesQuoteTheirExamples(t *testing.T) {
	guide := harness.ReadFile(t, "../../docs/guides/recipes.md")
	quoted := quotation.FindAllStringSubmatch(guide, -1)
	harness.Equal(t, "blocks that follow a link to their file", len(quoted), strings.Count(guide, "```terraform"))
	for _, match := range quoted {
		if !strings.Contains(harness.ReadFile(t, "../../examples/"+match[1]), match[2]) {
			t.Errorf("examples/%s does not hold what the guide quotes:\n%s", match[1], match[2])
		}
	}
	dirs, err := fs.ReadDir(exampleFiles, "recipes")
	if err != nil {
		t.Fatal(err)
	}
	for _, dir := range dirs {
		if !strings.Contains(guide, "examples/recipes/"+dir.Name()+"/") {
			t.Errorf("the guide lacks the recipe %s", dir.Name())
		}
	}
}

func TestDisksRecipe(t *testing.T) {
	w := harness.New(t)
	attached := func() map[string]string {
		ids := map[string]string{}
		for _, a := range w.VM("app").Attachments {
			ids[a.Disk.Alias] = a.Disk.ID
		}
		return ids
	}
	w.Apply(recipe(t, "disks"))
	before := attached()
	harness.Equal(t, "size of the template's disk", w.Disk(before["boot"]).Size, 20*harness.GiB)

	w.Must("apply", "-auto-approve", "-replace=zvirt_vm.app")
	after, survives := attached(), map[string]bool{}
	for alias, id := range before {
		_, survives[alias] = w.Sim.Disk(id)
		harness.Equal(t, "the new VM has the same "+alias, after[alias] == id, survives[alias])
	}
	harness.Equal(t, "disks that outlive the VM", survives,
		map[string]bool{"boot": false, "cache": false, "app-data": true, "app-backup": true})
}

// mostDown is the most VMs with a prefix that were down or missing at one time.
func mostDown(w *harness.Workspace, prefix string) (most int) {
	down := map[string]bool{}
	for _, event := range w.Sim.PowerHistory() {
		switch {
		case !strings.HasPrefix(event.VMName, prefix):
		case event.Kind == engine.Shutdown, event.Kind == engine.HardStop:
			down[event.VMName] = true
		case event.Kind == engine.Up:
			delete(down, event.VMName)
		}
		most = max(most, len(down))
	}
	return most
}

func TestKubernetesRecipe(t *testing.T) {
	w := harness.New(t)
	next := w.ByHand("POST", "/templates",
		`<template><name>linux-next</name><vm id="`+byhand.VM(w, "builder", engine.IDs.Linux, "")+`"/></template>`)
	w.Apply(recipe(t, "kubernetes"))
	harness.Equal(t, "kept apart", w.VM("k8s-control-1").AffinityGroupIDs, []string{w.ID("zvirt_affinity_group.apart")})
	w.Sim.SetOpTime(20 * harness.Slowdown * time.Millisecond)
	rolls := func(flags ...string) {
		w.Forget()
		w.Must(append([]string{"apply", "-auto-approve"}, flags...)...)
		harness.Equal(t, "most down in each group", []int{mostDown(w, "k8s-control"), mostDown(w, "k8s-worker")}, []int{1, 1})
	}

	rolls("-var=cpu_cores=4")
	harness.Equal(t, "power", w.Power("k8s-worker-2"), harness.OneRestart)
	rolls("-var=cpu_cores=4", "-var=template=linux-next")
	for _, name := range []string{"k8s-control-1", "k8s-control-2", "k8s-control-3", "k8s-worker-1", "k8s-worker-2"} {
		harness.Equal(t, name, []string{w.VM(name).Status, w.VM(name).TemplateID}, []string{"up", next})
	}
	w.PlansNothing("-var=cpu_cores=4", "-var=template=linux-next")
}

func TestWindowsRecipe(t *testing.T) {
	const password = "a-password-to-look-for"
	w := harness.New(t)
	w.Env = append(w.Env, "TF_VAR_admin_password="+password)
	w.Apply(recipe(t, "windows")).Omits("will not reach the guest", "Sysprep will cut", password)
	run := w.VM("files-01").Initializations[0]
	harness.Equal(t, "the first boot", []any{run.Mechanism, run.HostName, run.Domain, run.ActiveDirectoryOU, run.Password},
		[]any{engine.Sysprep, "FILES-01", "corp.example.com", "OU=Servers,DC=corp,DC=example,DC=com", password})
	w.Log("terraform.tfstate").Omits(password)
}

func TestDatabaseRecipe(t *testing.T) {
	w := harness.New(t)
	w.Apply(recipe(t, "database"))
	vm, data := w.VM("db"), w.Disk("data")
	harness.Equal(t, "the VM", []any{vm.Status, vm.HostID, vm.NUMANodes}, []any{"up", w.ID("data.zvirt_host.this"), 2})
	harness.Equal(t, "the first pin, and huge pages",
		w.Shown("/vms/"+vm.ID, "cpu/cpu_tune/vcpu_pins/vcpu_pin/cpu_set", "custom_properties/custom_property/value"),
		[]string{"2", "2048"})
	harness.Equal(t, "the data disk", []any{data.DomainID, data.Format, data.Sparse}, []any{engine.IDs.Block, "raw", false})

	untouched := w.Watch()
	w.PlanFails(strings.Replace(recipe(t, "database"), `action = "reset"`, `action = "pause"`, 1)).Says("Change needs a restart")
	untouched()
}

func TestDesktopsRecipe(t *testing.T) {
	w := harness.New(t)
	w.Apply(recipe(t, "desktops"))
	harness.Equal(t, "desktops", len(w.Sim.VMs()), 4)
	harness.Equal(t, "who may take one",
		w.Shown("/vmpools/"+w.ID("zvirt_vm_pool.desk")+"/permissions/"+w.ID("zvirt_permission.desk"), "group/@id", "role/@id"),
		[]string{engine.IDs.Developers, engine.IDs.UserRole})

	w.ByHand("POST", "/vms/"+w.VM("desk-4").ID+"/permissions",
		`<permission><role id="`+engine.IDs.UserRole+`"/><user id="`+engine.IDs.Dev+`"/></permission>`)
	w.Must("apply", "-auto-approve", "-var=desktops=2")
	harness.Equal(t, "after shrinking", []any{len(w.Sim.VMs()), w.VM("desk-4").Name}, []any{2, "desk-4"})
}

func TestAdoptRecipe(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform) // OpenTofu has no query
	byhand.Disk(w, byhand.RunningVM(w, "db"), "db-data")
	byhand.VM(w, "web", engine.IDs.Linux, "")
	if err := os.CopyFS(w.Dir, os.DirFS("../../examples/recipes/adopt")); err != nil {
		t.Fatal(err)
	}
	untouched := w.Watch()
	w.Must("query", "-generate-config-out=estate.tf")
	w.Apply("").Says("3 to import, 0 to add, 0 to change, 0 to destroy")
	untouched()
}
