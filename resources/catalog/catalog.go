// Package catalog lists everything that the provider offers.
package catalog

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/attachment"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/resources/inventory"
	"terraform-provider-zvirt/resources/nat"
	"terraform-provider-zvirt/resources/router"
	"terraform-provider-zvirt/resources/routerinterface"
	"terraform-provider-zvirt/resources/vm"
)

// All returns the catalog.
func All() resources.Catalog {
	return resources.Catalog{
		Resources: []resources.Kind{
			attachment.Resource,
			disk.Resource,
			nat.Resource,
			router.Resource,
			routerinterface.Resource,
			vm.Resource,
		},
		DataSources: []resources.Source{
			disk.DataSource,
			inventory.Cluster,
			inventory.DataCenter,
			inventory.Host,
			inventory.StorageDomain,
			inventory.Template,
			inventory.VNICProfile,
			router.DataSource,
			vm.DataSource,
		},
		Lists: []resources.Lister{
			disk.Listing,
			router.Listing,
			vm.Listing,
		},
	}
}
