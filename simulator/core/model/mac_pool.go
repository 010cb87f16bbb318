package model

import (
	"strconv"

	"terraform-provider-zvirt/simulator/wire"
)

// MACPool is only kept: NICs get their addresses from the default one's range, whatever pool their cluster has.
type MACPool struct {
	Object
	AllowDuplicates bool       `api:"allow_duplicates"`
	Ranges          []MACRange `api:"ranges/range"`
}

type MACRange struct {
	From string `api:"from"`
	To   string `api:"to"`
}

func (p *MACPool) IsDefault() bool { return p.ID == IDs.MACPool }

func (p *MACPool) Render(*Caller) *wire.Element {
	return p.Element("mac_pool").Fill(p).Remove("comment").Set("default_pool", strconv.FormatBool(p.IsDefault()))
}
