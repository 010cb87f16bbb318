terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

# The engine and the credentials come from ZVIRT_URL, ZVIRT_USERNAME, ZVIRT_PASSWORD and ZVIRT_CA_FILE.
# NAT, the load balancer and the gateway's chassis also need ZVIRT_OVN_CERT_FILE and ZVIRT_OVN_KEY_FILE.
provider "zvirt" {}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

locals {
  tiers = {
    web = { cidr = "10.0.1.0/24" }
    db  = { cidr = "10.0.2.0/24" }
  }
  vms = {
    web  = { tier = "web", address = "10.0.1.10" }
    web2 = { tier = "web", address = "10.0.1.11" }
    db   = { tier = "db", address = "10.0.2.10" }
  }
}

# The way out: a network on the hosts' physical one, and a router with an address on it.

resource "zvirt_sdn_network" "external" {
  name             = "external"
  physical_network = "ovirtmgmt"
}

resource "zvirt_subnet" "external" {
  network_id = zvirt_sdn_network.external.id
  cidr       = "192.168.0.0/24"
  gateway_ip = "192.168.0.1"
}

resource "zvirt_router" "edge" {
  name = "edge"

  gateway = {
    network_id         = zvirt_sdn_network.external.id
    external_fixed_ips = { subnet_id = zvirt_subnet.external.id, ip_address = "192.168.0.200" }
    gateway_chassis = [
      { chassis_name = "host-01.example.com", priority = 10 },
      { chassis_name = "host-02.example.com", priority = 0 },
    ]
  }
}

# Each tier has a network behind the router, a way out through SNAT, a security group and its VMs.

resource "zvirt_sdn_network" "tier" {
  for_each = local.tiers

  name        = each.key
  cluster_ids = [data.zvirt_cluster.this.id]
}

resource "zvirt_subnet" "tier" {
  for_each = local.tiers

  network_id = zvirt_sdn_network.tier[each.key].id
  cidr       = each.value.cidr
  gateway_ip = cidrhost(each.value.cidr, 1)
  dns_server = "192.168.0.1"
}

resource "zvirt_router_interface" "tier" {
  for_each = local.tiers

  router_id = zvirt_router.edge.id
  subnet_id = zvirt_subnet.tier[each.key].id
}

resource "zvirt_router_nat" "outbound" {
  for_each = local.tiers

  router_id   = zvirt_router.edge.id
  name        = "${each.key}-outbound"
  type        = "snat"
  external_ip = zvirt_router.edge.gateway.ip
  logical_ip  = each.value.cidr
}

resource "zvirt_security_group" "tier" {
  for_each = local.tiers

  name = each.key
}

resource "zvirt_vm" "tier" {
  for_each = local.vms

  name        = each.key
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.linux.id
  wait_for_ip = "ipv4"

  nic = {
    nic1 = {
      vnic_profile_id = zvirt_sdn_network.tier[each.value.tier].vnic_profile_id

      sdn_port = {
        security_groups_enabled = true
        security_group_ids      = [zvirt_security_group.tier[each.value.tier].id]
        fixed_ip                = { subnet_id = zvirt_subnet.tier[each.value.tier].id, ip_address = each.value.address }
      }
    }
  }
}

# Anyone reaches the two web servers at one address. Only they reach the database.

resource "zvirt_load_balancer" "https" {
  router_id    = zvirt_router.edge.id
  name         = "https"
  ip_address   = "192.168.0.201"
  port         = 443
  members      = [for vm in local.vms : { ip_address = vm.address, port = 8443 } if vm.tier == "web"]
  health_check = {}
}

resource "zvirt_security_group_rule" "https" {
  security_group_id = zvirt_security_group.tier["web"].id
  direction         = "ingress"
  protocol          = "tcp"
  port_range_min    = 8443
  port_range_max    = 8443
}

resource "zvirt_security_group_rule" "postgres" {
  security_group_id = zvirt_security_group.tier["db"].id
  direction         = "ingress"
  protocol          = "tcp"
  port_range_min    = 5432
  port_range_max    = 5432
  remote_group_id   = zvirt_security_group.tier["web"].id
}

# Administrators reach the first web server through a forwarded port.

resource "zvirt_router_nat" "ssh" {
  router_id     = zvirt_router.edge.id
  name          = "ssh"
  type          = "pat"
  protocol      = "tcp"
  external_ip   = "192.168.0.202"
  external_port = 2222
  logical_ip    = local.vms.web.address
  logical_port  = 22
}

resource "zvirt_security_group_rule" "ssh" {
  security_group_id = zvirt_security_group.tier["web"].id
  direction         = "ingress"
  protocol          = "tcp"
  port_range_min    = 22
  port_range_max    = 22
  remote_ip_prefix  = "192.168.0.0/24"
}

output "url" {
  value = "https://${zvirt_load_balancer.https.ip_address}"
}

output "addresses" {
  value = { for name, vm in zvirt_vm.tier : name => vm.ipv4_address }
}
