package adoption

import (
	"fmt"

	"terraform-provider-zvirt/simulator/engine"
)

// siteSettings are parts of what a query must generate for siteEstate.
var siteSettings = []string{
	`memory_overcommit = 150`, `address = "ipmi-1.example.com"`, `lanplus = "1"`, `port = 623`, `mode = "802.3ad"`,
	`ipv4_address = "192.0.2.11/24"`, `ipv4_address = "198.51.100.11/24"`, `migration_cluster_ids = ["`,
	`path = "/exports/north"`, `nfs_version = "v4_2"`, fmt.Sprintf("target = %q", engine.IDs.SpareTarget),
}

// siteEstate is a data center with all that can be in one.
var siteEstate = fmt.Sprintf(`
resource "zvirt_datacenter" "north" { name = "north" }
resource "zvirt_cluster" "north" {
  name                       = "north"
  datacenter_id              = zvirt_datacenter.north.id
  memory_overcommit          = 150
  ballooning                 = true
  migration_bandwidth        = 500
  fencing_skip_if_hosts_lost = 75
}
resource "zvirt_host" "north" {
  count      = 2
  name       = "north-${count.index}"
  address    = "north-${count.index}.example.com"
  cluster_id = zvirt_cluster.north.id
  fence_agents = [
    { type = "ipmilan", address = "ipmi-${count.index}.example.com", username = "fence", password_wo = "secret",
      port = 623, options = { lanplus = "1" } },
    { type = "apc", address = "pdu.example.com", username = "fence", password_wo = "secret", order = 2 },
  ]
}
resource "zvirt_host_bond" "north" {
  count   = 2
  host_id = zvirt_host.north[count.index].id
  name    = "bond0"
  mode    = "802.3ad"
  members = ["eth1", "eth2"]
}
resource "zvirt_network" "migration" {
  name                  = "migration"
  datacenter_id         = zvirt_datacenter.north.id
  vlan_id               = 200
  cluster_ids           = [zvirt_cluster.north.id]
  migration_cluster_ids = [zvirt_cluster.north.id]
}
resource "zvirt_host_network" "migration" {
  count              = 2
  host_id            = zvirt_host.north[count.index].id
  network_id         = zvirt_network.migration.id
  interface          = zvirt_host_bond.north[count.index].name
  ipv4_boot_protocol = "static"
  ipv4_address       = "192.0.2.1${count.index}/24"
}
data "zvirt_network" "management" {
  name          = "ovirtmgmt"
  datacenter_id = zvirt_datacenter.north.id
}
resource "zvirt_host_network" "management" {
  host_id                 = zvirt_host.north[1].id
  network_id              = data.zvirt_network.management.id
  interface               = "eth0"
  ipv4_boot_protocol      = "static"
  ipv4_address            = "198.51.100.11/24"
  ipv4_gateway            = "198.51.100.1"
  allow_management_change = "ovirtmgmt"
}
resource "zvirt_storage_domain" "nfs" {
  name          = "north-nfs"
  datacenter_id = zvirt_datacenter.north.id
  host_id       = zvirt_host.north[0].id
  nfs           = { address = "nfs.example.com", path = "/exports/north" }
  nfs_version   = "v4_2"
}
resource "zvirt_storage_domain" "iscsi" {
  name          = "north-iscsi"
  datacenter_id = zvirt_datacenter.north.id
  host_id       = zvirt_host.north[0].id
  iscsi         = { address = "san.example.com", target = %q, lun_ids = [%q, %q] }
}
`, engine.IDs.SpareTarget, engine.IDs.SpareLUNs[0], engine.IDs.SpareLUNs[1])
