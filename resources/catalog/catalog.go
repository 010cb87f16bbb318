// Package catalog lists everything that the provider offers.
package catalog

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/action"
	"terraform-provider-zvirt/resources/affinity"
	"terraform-provider-zvirt/resources/attachment"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/resources/diskprofile"
	"terraform-provider-zvirt/resources/image"
	"terraform-provider-zvirt/resources/inventory"
	"terraform-provider-zvirt/resources/nat"
	"terraform-provider-zvirt/resources/network"
	"terraform-provider-zvirt/resources/permission"
	"terraform-provider-zvirt/resources/quota"
	"terraform-provider-zvirt/resources/router"
	"terraform-provider-zvirt/resources/routerinterface"
	"terraform-provider-zvirt/resources/sdnnetwork"
	"terraform-provider-zvirt/resources/securitygroup"
	"terraform-provider-zvirt/resources/securityrule"
	"terraform-provider-zvirt/resources/size"
	"terraform-provider-zvirt/resources/snapshot"
	"terraform-provider-zvirt/resources/subnet"
	"terraform-provider-zvirt/resources/tag"
	"terraform-provider-zvirt/resources/template"
	"terraform-provider-zvirt/resources/vm"
	"terraform-provider-zvirt/resources/vnicprofile"
)

// All returns the catalog.
func All() resources.Catalog {
	return resources.Catalog{
		Resources: []resources.Kind{
			affinity.Resource,
			attachment.Resource,
			disk.Resource,
			diskprofile.Resource,
			image.Resource,
			nat.Resource,
			network.Resource,
			permission.Resource,
			quota.Resource,
			router.Resource,
			routerinterface.Resource,
			sdnnetwork.Resource,
			securitygroup.Resource,
			securityrule.Resource,
			snapshot.Resource,
			subnet.Resource,
			tag.Resource,
			template.Resource,
			vm.Resource,
			vnicprofile.Resource,
		},
		DataSources: []resources.Source{
			disk.DataSource,
			disk.Plural,
			inventory.Cluster,
			inventory.DataCenter,
			inventory.Group,
			inventory.Host,
			inventory.Hosts,
			inventory.Network,
			inventory.Role,
			inventory.StorageDomain,
			inventory.StorageDomains,
			inventory.Template,
			inventory.Templates,
			inventory.User,
			inventory.VNICProfile,
			router.DataSource,
			sdnnetwork.DataSource,
			securitygroup.DataSource,
			subnet.DataSource,
			vm.DataSource,
			vm.Plural,
		},
		Lists: []resources.Lister{
			disk.Listing,
			router.Listing,
			vm.Listing,
		},
		Actions: []resources.Invoker{
			action.Migrate,
			action.Reboot,
			action.Snapshot,
		},
		Functions: []resources.Function{size.Bytes},
	}
}
