package engine

import (
	"cmp"
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

type template struct {
	machine
	first       *template // the base version, which may be itself
	version     int64
	versionName string
	status      string
	sealed      bool
	busy        error // what others are told while it is locked
}

var (
	errTemplateLocked     = conflict("Template is currently locked (temporarily).")
	errTemplateUnfinished = conflict("~ Template ${TemplateName} is being created.")
	errMakingTemplate     = conflict("~ Template is being created from this VM.")
)

// isIn holds for Blank in every data center.
func (t *template) isIn(dc *dataCenter) bool { return t.cluster == nil || t.cluster.dataCenter == dc }

// attachmentsSeen are none for a user who is no administrator, though the disks can be read by id.
func (c *call) attachmentsSeen(t *template) []*attachment {
	if c.filtered {
		return nil
	}
	return t.attachments
}

func (e *Engine) templateFields() search.Fields[*template] {
	inCluster := func(name func(*cluster) string) func(*template) []string {
		return func(t *template) []string {
			if t.cluster == nil {
				return nil
			}
			return []string{name(t.cluster)}
		}
	}
	return searchable(search.Fields[*template]{
		"_vmt_id":      idField[*template],
		"version_name": one(func(t *template) string { return t.versionName }),
		"status":       one(func(t *template) string { return t.status }),
		"cluster":      inCluster(func(c *cluster) string { return c.Name }),
		"datacenter":   inCluster(func(c *cluster) string { return c.dataCenter.Name }),
		"vm.id":        func(t *template) []string { return idsOf(e.vmsBasedOn(t)) },
	})
}

func (e *Engine) vmsBasedOn(t *template) []*vm {
	return e.vms.where(func(v *vm) bool { return v.template == t })
}

func (t *template) parents() []entity {
	if t.cluster == nil {
		return nil
	}
	return []entity{t.cluster.dataCenter}
}

func (t *template) render(c *call) *wire.Element {
	e := c.renderMachine(&t.machine, &t.config, "diskattachments", "nics", "permissions").Set("status", t.status)
	e.At("version").Set("version_name", t.versionName).Set("version_number", fmt.Sprint(t.version)).Add(t.first.ref("base_template"))
	return e
}

// referencedTemplate takes a name to mean the latest version in the data center.
func (c *call) referencedTemplate(dc *dataCenter) *template {
	if id := c.body.Get("template/@id"); id != "" {
		return c.templates[id]
	}
	versions := c.templates.where(func(t *template) bool { return t.Name == c.body.Get("template/name") && t.isIn(dc) })
	if versions == nil {
		return nil
	}
	return slices.MaxFunc(versions, byVersion)
}

func (e *Engine) versionsOf(t *template) []*template {
	return e.templates.where(func(other *template) bool { return other.first == t.first })
}

func byVersion(a, b *template) int { return cmp.Compare(a.version, b.version) }
