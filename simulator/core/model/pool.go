package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

// Pool is a VM pool. Its size is the number of its VMs.
type Pool struct {
	Object
	Cluster *Cluster

	Prestarted int64  `api:"prestarted_vms"`
	MaxPerUser int64  `api:"max_user_vms"`
	Type       string `api:"type" enum:"automatic manual"`
	Stateful   bool   `api:"stateful"`
}

func (p *Pool) Parents() []Entity { return []Entity{p.Cluster} }

func (st *Store) MembersOf(p *Pool) []*VM {
	return st.VMs.Where(func(v *VM) bool { return v.Pool == p })
}

func (p *Pool) Render(c *Caller) *wire.Element {
	members := c.MembersOf(p)
	e := p.Element("vm_pool", "permissions").Fill(p).Set("size", fmt.Sprint(len(members))).Add(p.Cluster.Ref("cluster"))
	if len(members) > 0 {
		e.Add(members[0].Template.Ref("template"))
	}
	return e
}
