// Package resources is the catalog: everything that the provider offers. The kinds are in a folder for each domain,
// and the folders beside those hold what they share.
package resources

import (
	"terraform-provider-zvirt/resources/access/permission"
	"terraform-provider-zvirt/resources/access/principal"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/access/role"
	"terraform-provider-zvirt/resources/access/tag"
	"terraform-provider-zvirt/resources/compute/action"
	"terraform-provider-zvirt/resources/compute/affinity"
	"terraform-provider-zvirt/resources/compute/bin"
	"terraform-provider-zvirt/resources/compute/label"
	"terraform-provider-zvirt/resources/compute/pool"
	"terraform-provider-zvirt/resources/compute/preset"
	"terraform-provider-zvirt/resources/compute/snapshot"
	"terraform-provider-zvirt/resources/compute/template"
	"terraform-provider-zvirt/resources/compute/vm"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/network"
	"terraform-provider-zvirt/resources/network/vnicprofile"
	"terraform-provider-zvirt/resources/provider"
	"terraform-provider-zvirt/resources/sdn/balancer"
	"terraform-provider-zvirt/resources/sdn/group"
	"terraform-provider-zvirt/resources/sdn/nat"
	sdnnetwork "terraform-provider-zvirt/resources/sdn/network"
	"terraform-provider-zvirt/resources/sdn/router"
	"terraform-provider-zvirt/resources/sdn/routerinterface"
	"terraform-provider-zvirt/resources/sdn/rule"
	"terraform-provider-zvirt/resources/sdn/subnet"
	"terraform-provider-zvirt/resources/site/bond"
	"terraform-provider-zvirt/resources/site/cluster"
	"terraform-provider-zvirt/resources/site/cpuprofile"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/resources/site/domain"
	"terraform-provider-zvirt/resources/site/host"
	"terraform-provider-zvirt/resources/site/hostnetwork"
	"terraform-provider-zvirt/resources/site/macpool"
	"terraform-provider-zvirt/resources/site/qos"
	"terraform-provider-zvirt/resources/size"
	"terraform-provider-zvirt/resources/storage/attachment"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/resources/storage/image"
	"terraform-provider-zvirt/resources/storage/lun"
	"terraform-provider-zvirt/resources/storage/profile"
)

// Catalog returns the catalog. It lists one domain after another.
func Catalog() lifecycle.Catalog {
	return lifecycle.Catalog{
		Provider: provider.Schema.Object, Connect: provider.Connect,
		Resources: []lifecycle.Kind{
			vm.Resource, template.Resource, snapshot.Resource, affinity.Resource, label.Resource, pool.Resource,
			disk.Resource, attachment.Resource, image.Resource, profile.Resource, lun.Resource,
			network.Resource, vnicprofile.Resource,
			sdnnetwork.Resource, subnet.Resource, router.Resource, routerinterface.Resource, nat.Resource, balancer.Resource,
			group.Resource, rule.Resource,
			permission.Resource, role.Resource, quota.Resource, tag.Resource,
			datacenter.Resource, cluster.Resource, host.Resource, hostnetwork.Resource, bond.Resource, domain.Resource,
			macpool.Resource, qos.Resource, cpuprofile.Resource,
		},
		DataSources: []lifecycle.Source{
			vm.DataSource, vm.Plural, template.DataSource, template.Plural, bin.DataSource,
			affinity.DataSource, label.DataSource, pool.DataSource, preset.InstanceType, preset.CPUProfile,
			disk.DataSource, disk.Plural, profile.DataSource, lun.DataSource,
			network.DataSource, vnicprofile.DataSource,
			sdnnetwork.DataSource, subnet.DataSource, router.DataSource, balancer.DataSource, group.DataSource,
			principal.User, principal.Group, role.DataSource, quota.DataSource, tag.DataSource,
			datacenter.DataSource, cluster.DataSource, host.DataSource, host.Plural, domain.DataSource, domain.Plural,
			hostnetwork.DataSource, bond.DataSource, macpool.DataSource, qos.DataSource,
		},
		Lists: []lifecycle.Lister{
			vm.Listing, template.Listing, snapshot.Listing, affinity.Listing, label.Listing, pool.Listing,
			disk.Listing, profile.Listing, lun.Listing, // an image is listed as a disk, and an attachment comes with its VM
			network.Listing, vnicprofile.Listing,
			sdnnetwork.Listing, subnet.Listing, router.Listing, routerinterface.Listing, nat.Listing, balancer.Listing,
			group.Listing, rule.Listing,
			permission.Listing, role.Listing, quota.Listing, tag.Listing,
			datacenter.Listing, cluster.Listing, host.Listing, hostnetwork.Listing, bond.Listing, domain.Listing,
			macpool.Listing, qos.Listing, cpuprofile.Listing,
		},
		Actions:   []lifecycle.Invoker{action.Migrate, action.Reboot, action.Snapshot, action.Restore, bin.Purge, host.MaintenanceAction},
		Functions: []lifecycle.Function{size.Bytes},
	}
}
