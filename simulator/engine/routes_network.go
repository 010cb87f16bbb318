package engine

func (e *Engine) routeNetworks(r routes) {
	networks, clusters, profiles := &e.networks, &e.clusters, &e.vnicProfiles
	r.get("/networks", list(networks, "networks", networkFields))
	r.post("/networks", "add Network", "network", (*call).addNetwork)
	r.get("/networks/*", get(networks))
	r.put("/networks/*", "edit Network", "network", on(networks, administer, (*call).updateNetwork))
	r.remove("/networks/*", "remove Network", on(networks, administer, (*call).removeNetwork))
	r.get("/datacenters/*/networks", listOf(&e.dataCenters, "networks", func(dc *dataCenter) []*network {
		return e.networksIn(dc).all()
	}))
	r.post("/datacenters/*/networks", "add Network", "network", (*call).addNetwork)

	r.get("/clusters/*/networks", listOf(clusters, "networks", networksOf))
	r.post("/clusters/*/networks", "attach Network", "network", on(clusters, administer, (*call).attachNetwork))
	r.get("/clusters/*/networks/*", onPart(clusters, read, networksOf, showPart))
	r.put("/clusters/*/networks/*", "edit Network", "network", onPart(clusters, administer, networksOf,
		func(c *call, _ *cluster, a *clusterNetwork) error { return update((*call).mergeClusterNetwork)(c, a) }))
	r.remove("/clusters/*/networks/*", "detach Network", onPart(clusters, administer, networksOf, (*call).detachNetwork))

	hosts := &e.hosts
	r.get("/hosts/*/nics", adminOnly(listOf(hosts, "host_nics", hostNICsOf)))
	r.get("/hosts/*/nics/*", adminOnly(onPart(hosts, read, hostNICsOf, showPart)))
	const attachments, setup = "/hosts/*/networkattachments", "setup Networks"
	r.get(attachments, adminOnly(listOf(hosts, "network_attachments", hostNetworksOf)))
	r.post(attachments, setup, "network_attachment", on(hosts, administer, (*call).addHostNetwork))
	r.get(attachments+"/*", adminOnly(onPart(hosts, read, hostNetworksOf, showPart)))
	r.remove(attachments+"/*", setup, onPart(hosts, administer, hostNetworksOf, (*call).removeHostNetwork))

	const profile = " VM network interface profile"
	r.get("/vnicprofiles", list(profiles, "vnic_profiles", nil))
	r.post("/vnicprofiles", "add"+profile, "vnic_profile", (*call).addProfile)
	r.get("/vnicprofiles/*", get(profiles))
	r.put("/vnicprofiles/*", "edit"+profile, "vnic_profile", on(profiles, administer, (*call).updateProfile))
	r.remove("/vnicprofiles/*", "remove"+profile, on(profiles, administer, (*call).removeProfile))
	r.get("/networks/*/vnicprofiles", listOf(networks, "vnic_profiles", e.profilesOf))
	r.post("/networks/*/vnicprofiles", "add"+profile, "vnic_profile", (*call).addProfile)

	r.get("/networkfilters", adminOnly(list(&e.networkFilters, "network_filters", nil)))
	r.get("/networkfilters/*", adminOnly(get(&e.networkFilters)))
	r.get("/clusters/*/networkfilters", adminOnly(list(&e.networkFilters, "network_filters", nil)))
}

func (e *Engine) routeSDN(r routes) {
	const path = "/openstacknetworkproviders"
	providers := &e.providers
	r.get(path, adminOnly(list(providers, "openstack_network_providers", nil)))
	r.get(path+"/*", adminOnly(get(providers)))
	r.get(path+"/*/networks", adminOnly(on(providers, read, (*call).listSDNNetworks)))
	r.get(path+"/*/networks/*", adminOnly(on(providers, read, (*call).showSDNNetwork)))
	r.act(path+"/*/networks/*/import", "add Network", adminOnly(on(providers, administer, (*call).importNetwork)))
	r.get("/clusters/*/externalnetworkproviders", adminOnly(on(&e.clusters, read, (*call).listClusterProviders)))
}
