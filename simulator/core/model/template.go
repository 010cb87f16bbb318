package model

import (
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

type Template struct {
	Machine
	First       *Template // the base version, which may be itself
	Version     int64
	VersionName string
	Status      string
	Sealed      bool
	Busy        error // what others are told while it is locked
}

func NewTemplate(id, name string, config Settings) *Template {
	t := &Template{Version: 1, VersionName: "base version", Status: Ready}
	t.Machine = Machine{Object: NewObject("templates", id, name), kind: "template", Config: config, Created: Timestamp(time.Now())}
	t.First = t
	return t
}

// IsIn holds for Blank in every data center.
func (t *Template) IsIn(dc *DataCenter) bool { return t.Cluster == nil || t.Cluster.DataCenter == dc }

func (st *Store) VMsBasedOn(t *Template) []*VM {
	return st.VMs.Where(func(v *VM) bool { return v.Template == t })
}

func (st *Store) VersionsOf(t *Template) []*Template {
	return st.Templates.Where(func(other *Template) bool { return other.First == t.First })
}

func (t *Template) Parents() []Entity {
	if t.Cluster == nil {
		return nil
	}
	return []Entity{t.Cluster.DataCenter}
}

func (t *Template) Render(c *Caller) *wire.Element {
	e := c.renderMachine(&t.Machine, &t.Config, "cdroms", "diskattachments", "nics", "permissions").Set("status", t.Status)
	e.At("version").Set("version_name", t.VersionName).Set("version_number", fmt.Sprint(t.Version)).Add(t.First.Ref("base_template"))
	return e
}
