package network

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routeNetworks(store, r)
	routeClusterNetworks(store, r)
	routeProfiles(store, r)
	routeFilters(store, r)
	routeProviders(store, r)
}

func routeNetworks(store *model.Store, r rest.Routes) {
	networks := &store.Networks
	r.Get("/networks", rest.List(networks, "networks", networkFields))
	r.Post("/networks", "add Network", "network", addNetwork)
	r.Get("/networks/*", rest.Get(networks))
	r.Put("/networks/*", "edit Network", "network", rest.On(networks, model.Administer, updateNetwork))
	r.Remove("/networks/*", "remove Network", rest.On(networks, model.Administer, removeNetwork))
	r.Get("/datacenters/*/networks", rest.ListOf(&store.DataCenters, "networks", func(dc *model.DataCenter) []*model.Network {
		return store.NetworksIn(dc).All()
	}))
	r.Post("/datacenters/*/networks", "add Network", "network", addNetwork)
}

func routeClusterNetworks(store *model.Store, r rest.Routes) {
	clusters := &store.Clusters
	r.Get("/clusters/*/networks", rest.ListOf(clusters, "networks", networksOf))
	r.Post("/clusters/*/networks", "attach Network", "network", rest.On(clusters, model.Administer, attachNetwork))
	r.Get("/clusters/*/networks/*", rest.OnPart(clusters, model.Read, networksOf, rest.ShowPart))
	r.Put("/clusters/*/networks/*", "edit Network", "network", rest.OnPart(clusters, model.Administer, networksOf, updateClusterNetwork))
	r.Remove("/clusters/*/networks/*", "detach Network", rest.OnPart(clusters, model.Administer, networksOf, detachNetwork))
}

func routeProfiles(store *model.Store, r rest.Routes) {
	const profile = " VM network interface profile"
	networks, profiles := &store.Networks, &store.VNICProfiles
	r.Get("/vnicprofiles", rest.List(profiles, "vnic_profiles", nil))
	r.Post("/vnicprofiles", "add"+profile, "vnic_profile", addProfile)
	r.Get("/vnicprofiles/*", rest.Get(profiles))
	r.Put("/vnicprofiles/*", "edit"+profile, "vnic_profile", rest.On(profiles, model.Administer, updateProfile))
	r.Remove("/vnicprofiles/*", "remove"+profile, rest.On(profiles, model.Administer, removeProfile))
	r.Get("/networks/*/vnicprofiles", rest.ListOf(networks, "vnic_profiles", store.ProfilesOf))
	r.Post("/networks/*/vnicprofiles", "add"+profile, "vnic_profile", addProfile)
}

func routeFilters(store *model.Store, r rest.Routes) {
	r.Get("/networkfilters", rest.AdminOnly(rest.List(&store.NetworkFilters, "network_filters", nil)))
	r.Get("/networkfilters/*", rest.AdminOnly(rest.Get(&store.NetworkFilters)))
	r.Get("/clusters/*/networkfilters", rest.AdminOnly(rest.List(&store.NetworkFilters, "network_filters", nil)))
}

func routeProviders(store *model.Store, r rest.Routes) {
	const path = "/openstacknetworkproviders"
	providers := &store.Providers
	r.Get(path, rest.AdminOnly(rest.List(providers, "openstack_network_providers", nil)))
	r.Get(path+"/*", rest.AdminOnly(rest.Get(providers)))
	r.Get(path+"/*/networks", rest.AdminOnly(rest.On(providers, model.Read, listSDNNetworks)))
	r.Get(path+"/*/networks/*", rest.AdminOnly(rest.On(providers, model.Read, showSDNNetwork)))
	r.Act(path+"/*/networks/*/import", "add Network", rest.AdminOnly(rest.On(providers, model.Administer, importNetwork)))
	r.Get("/clusters/*/externalnetworkproviders", rest.AdminOnly(rest.On(&store.Clusters, model.Read, listClusterProviders)))
}
