// Package provision builds and takes down the site: data centers, clusters, hosts and storage domains.
// Those writes reach into every other domain, so it stands above them all.
package provision

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Route adds the endpoints of this package.
func Route(store *model.Store, r rest.Routes) {
	routeDataCenters(store, r)
	routeHosts(store, r)
	routeDomains(store, r)
	routeDomainContent(store, r)
}

func routeDataCenters(store *model.Store, r rest.Routes) {
	r.Post("/datacenters", "add Data Center", "data_center", addDataCenter)
	r.Put("/datacenters/*", "edit Data Center", "data_center", rest.On(&store.DataCenters, model.Administer, rest.Update(mergeDataCenter)))
	r.Remove("/datacenters/*", "remove Data Center", rest.On(&store.DataCenters, model.Administer, removeDataCenter))
	r.Post("/clusters", "add Cluster", "cluster", addCluster)
	r.Put("/clusters/*", "edit Cluster", "cluster", rest.On(&store.Clusters, model.Administer, updateCluster))
	r.Remove("/clusters/*", "remove Cluster", rest.On(&store.Clusters, model.Administer, removeCluster))
	r.Get("/schedulingpolicies", rest.AdminOnly(listSchedulingPolicies))
}

func routeHosts(store *model.Store, r rest.Routes) {
	hosts := &store.Hosts
	r.Post("/hosts", "add Host", "host", addHost)
	r.Put("/hosts/*", "edit Host", "host", rest.On(hosts, model.Administer, updateHost))
	r.Remove("/hosts/*", "remove Host", rest.On(hosts, model.Administer, removeHost))
	r.Act("/hosts/*/deactivate", "switch Host to Maintenance mode", rest.On(hosts, model.Administer, deactivateHost))
	r.Act("/hosts/*/activate", "activate Host", rest.On(hosts, model.Administer, activateHost))
	r.Act("/hosts/*/setupnetworks", "setup Networks", rest.On(hosts, model.Administer, setUpNetworks))
	r.Get("/hosts/*/unmanagednetworks", rest.AdminOnly(rest.On(hosts, model.Read, listUnmanagedNetworks)))
	r.Remove("/hosts/*/unmanagednetworks/*", "setup Networks",
		rest.OnPart(hosts, model.Administer, unmanagedOf, removeUnmanagedNetwork))
	r.Get("/hosts/*/fenceagents", rest.AdminOnly(rest.ListOf(hosts, "agents", agentsOf)))
	r.Post("/hosts/*/fenceagents", "add Fence Agent", "agent", rest.On(hosts, model.Administer, addAgent))
	r.Get("/hosts/*/fenceagents/*", rest.AdminOnly(rest.OnPart(hosts, model.Read, agentsOf, rest.ShowPart)))
	r.Remove("/hosts/*/fenceagents/*", "remove Fence Agent", rest.OnPart(hosts, model.Administer, agentsOf, removeAgent))
}

func routeDomains(store *model.Store, r rest.Routes) {
	domains := &store.StorageDomains
	r.Post("/storagedomains", "add Storage", "storage_domain", addDomain)
	r.Put("/storagedomains/*", "edit Storage", "storage_domain", rest.On(domains, model.Administer, updateDomain))
	r.Remove("/storagedomains/*", "remove Storage", rest.On(domains, model.Administer, removeDomain))
	r.Get("/storagedomains/*/storageconnections", rest.AdminOnly(rest.On(domains, model.Read, listConnections)))
	r.Put("/storageconnections/*", "edit Storage Connection", "storage_connection", rest.On(domains, model.Administer, updateConnection))
	r.Act("/hosts/*/unregisteredstoragedomainsdiscover", "discover Storage", rest.On(&store.Hosts, model.Administer, discoverDomains))

	const attached = "/datacenters/*/storagedomains"
	r.Post(attached, "attach Storage", "storage_domain", rest.On(&store.DataCenters, model.Administer, attachDomain))
	r.Remove(attached+"/*", "detach Storage", rest.OnChild(domains, model.Administer, detachDomain))
	r.Act(attached+"/*/activate", "activate Storage", rest.OnChild(domains, model.Administer, activateDomain))
	r.Act(attached+"/*/deactivate", "deactivate Storage", rest.OnChild(domains, model.Administer, deactivateDomain))
}

func routeDomainContent(store *model.Store, r rest.Routes) {
	r.Get("/storagedomains/*/vms", rest.AdminOnly(rest.On(&store.StorageDomains, model.Read, listVMsOn)))
	r.Get("/storagedomains/*/templates", rest.AdminOnly(rest.On(&store.StorageDomains, model.Read, listTemplatesOn)))
}
