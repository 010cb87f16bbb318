package engine

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/network"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/storage"
)

// SetGuest sets the behaviour of the VM with that name, which need not exist yet.
// A name with * stands for all that match it and have no behaviour of their own.
func (e *Engine) SetGuest(vmName string, guest model.Guest) {
	defer e.Lock()()
	e.store.Guests[vmName] = &guest
}

// SetMaintenance takes the host or the storage domain with that id out of service, or puts it back.
func (e *Engine) SetMaintenance(id string, on bool) {
	defer e.Lock()()
	hostStatus, domainStatus := model.HostUp, model.Active
	if on {
		hostStatus, domainStatus = model.InMaintenance, model.InMaintenance
	}
	if h := e.store.Hosts[id]; h != nil {
		h.Status = hostStatus
	} else {
		e.store.StorageDomains[id].Status = domainStatus
	}
}

// SetHostAddress gives a host a static IPv4 address in a network, as someone does who has signed in to the host.
func (e *Engine) SetHostAddress(hostID, networkID, address, netmask string) {
	defer e.Lock()()
	a := e.store.Hosts[hostID].AttachmentOf(e.store.Networks[networkID])
	a.Actual[0] = model.Assignment{Method: "static", Version: "v4", Address: address, Netmask: netmask}
}

// SetQuotaMode sets the mode of the data center Default: disabled, audit or enabled.
func (e *Engine) SetQuotaMode(mode string) {
	defer e.Lock()()
	e.store.DataCenters[IDs.DataCenter].QuotaMode = mode
}

// NarrowQuota makes a quota cover one cluster only, as the portal can.
func (e *Engine) NarrowQuota(id, clusterID string, vCPUs int64) {
	defer e.Lock()()
	q := e.store.Quotas[id]
	l := q.NewLimit(model.ClusterLimit)
	l.ID, l.Scope, l.VCPUs = clusterID, e.store.Clusters[clusterID].Ref("cluster"), &vCPUs
	q.ClusterLimits = []*model.QuotaLimit{l}
}

// PutOnHosts gives the network with that id or name to every host of the
// clusters that have it now. It reports whether there is such a network.
func (e *Engine) PutOnHosts(idOrName string) bool {
	defer e.Lock()()
	n := e.store.Networks.Find(idOrName)
	if n != nil {
		site.PutOnHosts(e.store, n)
	}
	return n != nil
}

// SetAutoHostNetworks makes hosts take each network that their cluster gets
// from now, as they do on a real engine whose networks and hosts have labels.
func (e *Engine) SetAutoHostNetworks(on bool) {
	defer e.Lock()()
	e.store.AutoHostNetworks = on
}

// ExpireTransfers lets the inactivity timeout of every transfer that has one pass now.
func (e *Engine) ExpireTransfers() {
	defer e.Lock()()
	storage.ExpireTransfers(e.InternalCall())
}

// ConnectSDN gives the engine its provider. It comes after New, since the
// provider checks its tokens with the engine.
func (e *Engine) ConnectSDN(sdn model.SDN) {
	defer e.Lock()()
	e.store.SDN = sdn
}

// SyncSDN is one round of the provider's auto sync, which a real engine runs
// every five minutes and this one only when it is called.
func (e *Engine) SyncSDN() error {
	defer e.Lock()()
	return network.SyncSDN(e.store)
}
