package site

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routeDataCenters(store, r)
	routeClusters(store, r)
	routeHosts(store, r)
	routeHostNetworks(store, r)
	routeDomains(store, r)
	routeQoS(store, r)
	routeMACPools(store, r)
}

func routeDataCenters(store *model.Store, r rest.Routes) {
	r.Get("/datacenters", rest.List(&store.DataCenters, "data_centers", dataCenterFields(store)))
	r.Get("/datacenters/*", rest.Get(&store.DataCenters))
}

func routeClusters(store *model.Store, r rest.Routes) {
	r.Get("/datacenters/*/clusters", rest.ListOf(&store.DataCenters, "clusters", store.ClustersOf))
	r.Get("/clusters", rest.List(&store.Clusters, "clusters", clusterFields))
	r.Get("/clusters/*", rest.Get(&store.Clusters))
	r.Get("/clusters/*/cpuprofiles", rest.ListOf(&store.Clusters, "cpu_profiles", store.CPUProfilesOf))
	r.Get("/cpuprofiles", rest.AdminOnly(rest.List(&store.CPUProfiles, "cpu_profiles", nil)))
	r.Post("/cpuprofiles", "add CPU Profile", "cpu_profile", addCPUProfile)
	r.Get("/cpuprofiles/*", rest.Get(&store.CPUProfiles))
	r.Put("/cpuprofiles/*", "edit CPU Profile", "cpu_profile", rest.On(&store.CPUProfiles, model.Administer, rest.Update(mergeCPUProfile)))
	r.Remove("/cpuprofiles/*", "remove CPU Profile", rest.On(&store.CPUProfiles, model.Administer, removeCPUProfile))
}

func routeHosts(store *model.Store, r rest.Routes) {
	r.Get("/hosts", rest.List(&store.Hosts, "hosts", hostFields))
	r.Get("/hosts/*", rest.AdminOnly(rest.Get(&store.Hosts)))
	r.Get("/hosts/*/devices", rest.AdminOnly(rest.ListOf(&store.Hosts, "host_devices", (*model.Host).Devices)))
	r.Get("/hosts/*/numanodes", rest.AdminOnly(rest.ListOf(&store.Hosts, "host_numa_nodes", (*model.Host).NUMANodes)))
}

func routeHostNetworks(store *model.Store, r rest.Routes) {
	hosts := &store.Hosts
	r.Get("/hosts/*/nics", rest.AdminOnly(rest.ListOf(hosts, "host_nics", hostNICsOf)))
	r.Get("/hosts/*/nics/*", rest.AdminOnly(rest.OnPart(hosts, model.Read, hostNICsOf, rest.ShowPart)))
	const attachments, setup = "/hosts/*/networkattachments", "setup Networks"
	r.Get(attachments, rest.AdminOnly(rest.ListOf(hosts, "network_attachments", hostNetworksOf)))
	r.Post(attachments, setup, "network_attachment", rest.On(hosts, model.Administer, addHostNetwork))
	r.Get(attachments+"/*", rest.AdminOnly(rest.OnPart(hosts, model.Read, hostNetworksOf, rest.ShowPart)))
	r.Remove(attachments+"/*", setup, rest.OnPart(hosts, model.Administer, hostNetworksOf, removeHostNetwork))
}

func routeDomains(store *model.Store, r rest.Routes) {
	r.Get("/datacenters/*/storagedomains", rest.On(&store.DataCenters, model.Read, listAttachedDomains))
	r.Get("/datacenters/*/storagedomains/*", rest.AdminOnly(rest.OnChild(&store.StorageDomains, model.Read, showAttachedDomain)))
	r.Get("/storagedomains", rest.List(&store.StorageDomains, "storage_domains", domainFields))
	r.Get("/storagedomains/*", rest.Get(&store.StorageDomains))
}

func routeQoS(store *model.Store, r rest.Routes) {
	r.Get("/datacenters/*/qoss", rest.AdminOnly(rest.ListOf(&store.DataCenters, "qoss", store.QoSsOf)))
	r.Post("/datacenters/*/qoss", "add QoS", "qos", rest.On(&store.DataCenters, model.Administer, addQoS))
	r.Get("/datacenters/*/qoss/*", rest.AdminOnly(rest.OnChild(&store.QoSs, model.Read, rest.Show)))
	r.Put("/datacenters/*/qoss/*", "edit QoS", "qos", rest.OnChild(&store.QoSs, model.Administer, rest.Update(mergeLimits)))
	r.Remove("/datacenters/*/qoss/*", "remove QoS", rest.OnChild(&store.QoSs, model.Administer, removeQoS))
}
