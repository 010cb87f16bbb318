package compute

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func templateClone(name, templateID string, lines ...string) string {
	return tf.Resource("zvirt_vm", name,
		append(lines, fmt.Sprintf("name = %q\ncluster_id = local.cluster\ntemplate_id = %s\nclone = true", name, templateID))...)
}

func TestTemplateOutlivesItsSourceVM(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("builder", `power_state = "down"`, `memory = 2 * local.GiB`) +
		tf.Template("gold", "gold", `vm_id = zvirt_vm.builder.id`, `seal = true`, `description = "Эталон <1> & co"`))
	gold, _ := w.Sim.Template("gold")
	harness.Equal(t, "made", []any{gold.Status, gold.Sealed, gold.Memory, len(gold.Disks)}, []any{"ok", true, 2 * harness.GiB, 1})

	w.Apply(tf.Template("gold", "golden", `delete_protected = true`)).Says("0 added, 1 changed, 1 destroyed")
	golden, _ := w.Sim.Template("golden")
	harness.Equal(t, "kept", []any{golden.ID, golden.DeleteProtected, len(w.Sim.VMs())}, []any{gold.ID, true, 0})
	w.PlanFails("").Says("Template is delete-protected")

	w.Apply(tf.Template("gold", "golden"))
	w.Fails("plan", "-replace=zvirt_template.gold").Says("A new template needs vm_id")
	w.Destroy()
}

func TestTemplateVersionPublishedAndTheOldOneDeleted(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		source := fmt.Sprintf("vm_id = %q", byhand.VM(w, "builder", w.Sim.IDs.Linux, "?clone=true"))
		w.Baseline()
		version := func(name string) string { return tf.Template(name, "gold", source, `version_name = "`+name+`"`) }
		w.Apply(version("v1"))
		v1 := w.ID("zvirt_template.v1")
		users := func(comment string) string {
			return `data "zvirt_template" "gold" { name = "gold" }` + "\n" + templateClone("pinned", `"`+v1+`"`, comment) +
				templateClone("ignoring", "data.zvirt_template.gold.id", comment, tf.Block("lifecycle", `ignore_changes = [template_id]`))
		}
		byName := templateClone("following", "data.zvirt_template.gold.id")
		w.Apply(version("v1") + users("") + byName)

		w.Apply(version("v1") + version("v2") + users("") + byName).Says("1 added, 0 changed, 0 destroyed")
		v2, _ := w.Sim.Template(w.ID("zvirt_template.v2"))
		harness.Equal(t, "published", []any{v2.BaseID, v2.Version, v2.VersionName}, []any{v1, int64(2), "v2"})

		w.Forget()
		w.Write(version("v2") + users("") + byName)
		w.Must("apply", "-auto-approve").Says("Another version becomes the base", "ignore_changes", "0 added, 0 changed, 1 destroyed")
		w.Plan(version("v2")+users("")+byName).Says("zvirt_vm.following must be replaced", "1 to add, 0 to change, 1 to destroy")
		w.Apply(version("v2") + version("v3") + users(`comment = "edited"`)).Says("1 added, 2 changed, 1 destroyed")
		v3, _ := w.Sim.Template(w.ID("zvirt_template.v3"))
		harness.Equal(t, "after the promotion", []any{w.ID("zvirt_template.v2"), v3.BaseID, v3.Version}, []any{v2.ID, v2.ID, int64(3)})
		for _, name := range []string{"pinned", "ignoring"} {
			harness.Equal(t, name, []any{w.VM(name).Comment, len(w.Power(name))}, []any{"edited", 0})
		}
		w.Destroy()
	})
}

func TestTemplateVersionsAreRenamedThroughTheirBase(t *testing.T) {
	w := harness.New(t)
	source := fmt.Sprintf("vm_id = %q", byhand.VM(w, "builder", w.Sim.IDs.Linux, ""))
	family := func(name, second string) string {
		return tf.Template("v1", name, source) + tf.Resource("zvirt_template", "v2", source, `version_name = "v2"`, "name = "+second)
	}
	w.Apply(family("gold", "zvirt_template.v1.name"))
	w.ApplyFails(family("gold", `"silver"`)).Says("takes its name from the base")
	w.Apply(family("silver", "zvirt_template.v1.name")).Says("All versions are renamed", "0 added, 2 changed").Omits("Only the base")

	w.ApplyFails(tf.AdoptExisting+family("silver", `"silver"`)+tf.Template("twin", "silver", source, `seal = true`)+
		tf.Template("again", "silver", source, `version_name = "v2"`)).
		Says("It is not adopted", `id = "`+w.ID("zvirt_template.v1")+`"`, `id = "`+w.ID("zvirt_template.v2")+`"`).Omits("will be adopted")
	id := w.ID("zvirt_template.v2")
	w.Must("state", "rm", "zvirt_template.v2")
	w.Apply(family("silver", `"silver"`)+tf.Import("zvirt_template.v2", "silver/v2")).
		Says("Template taken on trust", "taken for vm_id.", "0 destroyed")
	harness.Equal(t, "imported", w.ID("zvirt_template.v2"), id)
}

func TestTemplateWithOtherVersionsIsReplacedOnlyByAVersion(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		source := fmt.Sprintf("vm_id = %q", byhand.VM(w, "builder", w.Sim.IDs.Linux, ""))
		family := func(lines ...string) string {
			return tf.Template("v1", "gold", append(lines, source)...) +
				tf.Template("v2", "gold", source, `version_name = "v2"`, `depends_on = [zvirt_template.v1]`)
		}
		w.Write(family())
		w.Must("apply", "-auto-approve")
		untouched := w.Watch()
		w.Fails("apply", "-auto-approve", "-replace=zvirt_template.v1").Says("Other versions keep this name")
		w.ApplyFails(family(`seal = true`)).Says("Other versions keep this name", "Set version_name")
		untouched()

		w.Write(family(`seal = true`, `version_name = "sealed"`))
		w.Must("apply", "-auto-approve").Says("1 added, 0 changed, 1 destroyed").Omits("on trust")
		made, _ := w.Sim.Template(w.ID("zvirt_template.v1"))
		harness.Equal(t, "the replacement", []any{made.Sealed, made.Version}, []any{true, int64(3)})
	})
}

func TestTemplateNeverDisturbsAVM(t *testing.T) {
	w := harness.New(t)
	running, windows := byhand.RunningVM(w, "web"), byhand.VM(w, "win", w.Sim.IDs.Windows, "")
	source := fmt.Sprintf("vm_id = %q", running)
	w.Forget()
	w.PlanFails(tf.Template("win", "win", fmt.Sprintf("vm_id = %q", windows), `seal = true`)+tf.DataDisk("boot")).
		Says("Windows cannot be sealed", "zvirt_disk.boot will be created").
		Omits("An unattached disk has this alias") // the linux template's is called so
	w.ApplyFails(tf.Template("gold", "gold", source)).Says("The source VM is running", `VM "web" is up, and was left so`)
	harness.Equal(t, "writes", w.Writes(), nil)

	snapshot := tf.Resource("zvirt_snapshot", "now", source, `description = "for gold"`)
	w.Apply(snapshot + tf.Template("gold", "gold", source, `snapshot_id = zvirt_snapshot.now.id`))
	harness.Equal(t, "power", w.Power("web"), nil)

	byhand.VM(w, "thin", w.ID("zvirt_template.gold"), "")
	w.ApplyFails(snapshot).Says("Template in use", "being used by the following VMs: thin")
	harness.Equal(t, "kept", w.Attr("zvirt_template.gold", "status"), "ok")
}
