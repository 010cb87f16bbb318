package engine

import "terraform-provider-zvirt/simulator/wire"

type provider struct{ object }

func (p *provider) render(*call) *wire.Element { return p.element("openstack_network_provider") }

type transfer struct{ object }

func (p *transfer) render(*call) *wire.Element { return p.element("image_transfer") }

func (c *call) bindPorts(*vm, *host, ...*nic) error { return nil }
func (c *call) releasePort(*vm, *nic)               {}
