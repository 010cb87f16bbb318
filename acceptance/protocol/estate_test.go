package protocol

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/truth"
)

// estateLife is a create, a restart, a move, a replacement of the VM, and a destroy.
var estateLife = []string{
	estateManifest("local.data"),
	estateManifest("local.data", "cpu_cores = 2"),
	estateManifest("local.data2", "cpu_cores = 2"),
	estateManifest("local.data2", "cpu_cores = 2", "clone = true"),
	"",
}

// estateManifest gives the data disk the alias of the VM's own, so that only their ids tell them apart.
func estateManifest(domain string, vmSettings ...string) string {
	return `
		resource "zvirt_disk" "data" {
			alias             = local.boot
			storage_domain_id = ` + domain + `
			size              = local.GiB
		}
		resource "zvirt_vm" "web" {` + cases.LinuxVM + cases.Lines(vmSettings...) + `
		}
		resource "zvirt_disk_attachment" "data" {
			vm_id   = zvirt_vm.web.id
			disk_id = zvirt_disk.data.id
		}
		resource "zvirt_snapshot" "nightly" {
			vm_id       = zvirt_disk_attachment.data.vm_id
			description = "nightly"
		}`
}

// manifests is the life of a case, with what it is given, as that of an estate.
func (c Case) manifests(typeName string) (life []string) {
	for _, step := range c.Steps {
		life = append(life, c.Given+cases.Block(`resource "`+typeName+`" "it"`, c.Common, step)+"\n")
	}
	return append(life, "")
}

// estate is several resources under test, which are planned and applied together.
type estate struct {
	*rig
	stack core.Stack
}

func newEstate(t *testing.T, life []string) *estate {
	e := &estate{rig: newRig(t, inProcess, strings.Join(life, "\n")+" local."+actorsDisk)}
	e.baseline = e.settled()
	return e
}

func (e *estate) declare(manifest string) { e.stack = e.Declare(e.stack, manifest) }

func (e *estate) plan() core.Diagnostics {
	e.Helper()
	e.Configure()
	return e.PlanStack(e.stack, e.scope)
}

// apply is the CLI's command: a run that refreshes and plans, and one that applies.
func (e *estate) apply() core.Diagnostics {
	e.Helper()
	d := e.plan()
	if d.Failed() {
		return d
	}
	e.Configure()
	return append(d, e.ApplyStack(e.stack, e.scope)...)
}

// catchUp applies each manifest in one run.
func (e *estate) catchUp(manifests ...string) {
	e.Helper()
	for _, manifest := range manifests {
		e.declare(manifest)
		e.Must(e.plan())
		e.Must(e.ApplyStack(e.stack, e.scope))
	}
}

// reclaimKilledCreate is for the first resource that the manifest has and the state lacks, if the next plan can make it at once.
func (e *estate) reclaimKilledCreate() {
	e.Helper()
	e.Must(e.plan())
	at := slices.IndexFunc(e.stack, func(each *core.Instance) bool { return each.Plan.Action != core.NoOp })
	if at >= 0 && e.stack[at].Plan.Action == core.Create {
		e.stack[at].Resource = e.reclaim(e.stack[at].Plan.Prior, e.stack[at].Config)
	}
}

// shownDeletions returns the ids of the disks that the last plan deletes.
func (e *estate) shownDeletions() (ids []string) {
	for _, each := range e.stack {
		switch prior := each.Plan.Prior; {
		case each.Type == "zvirt_vm" && each.Plan.Action == core.Update:
			claims := truth.Claims(prior.State)
			for path := range claims {
				key, isRule := strings.CutSuffix(strings.TrimPrefix(path, "disk."), ".on_removal")
				if isRule && claims.Has(path, "delete") && truth.Claims(each.Plan.Planned)[path] == "" {
					ids = append(ids, claims["disks."+key+".id"])
				}
			}
		case !each.Plan.Deletes():
		case each.Type == "zvirt_disk":
			ids = append(ids, prior.ID())
		case each.Type == "zvirt_vm":
			for _, disk := range prior.State.GetAttr("disks").Elements() {
				ids = append(ids, text(disk.GetAttr("id")))
			}
		}
	}
	return ids
}

func (e *estate) plansNothing() {
	e.Helper()
	e.Must(e.plan())
	for _, each := range e.stack {
		if each.Plan.Action != core.NoOp {
			e.Errorf("planning again gives %s of %s: %v", each.Plan.Action, each.Type, each.Plan.Changes())
		}
	}
}

func (r *rig) local(name string) string { return r.scope["local"].GetAttr(name).AsString() }
