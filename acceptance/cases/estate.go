package cases

// Estate has one object of each kind that can be listed, but for the SDN's and a LUN. All names start with the prefix.
const Estate = GivenDisk + `
resource "zvirt_vm" "listed" {
  name           = "${local.prefix}listed"
  cluster_id     = local.cluster
  template_id    = local.linux
  power_state    = "down"
  cpu_profile_id = zvirt_cpu_profile.listed.id
}
resource "zvirt_snapshot" "listed" {
  vm_id       = zvirt_vm.listed.id
  description = "${local.prefix}listed"
}
resource "zvirt_template" "listed" {
  name        = "${local.prefix}listed"
  vm_id       = zvirt_vm.listed.id
  snapshot_id = zvirt_snapshot.listed.id
}
resource "zvirt_vm_pool" "listed" {
  name        = "${local.prefix}pool"
  cluster_id  = local.cluster
  template_id = local.linux
  size        = 1
}
resource "zvirt_affinity_group" "listed" {
  name       = "${local.prefix}listed"
  cluster_id = local.cluster
  vms_rule   = { affinity = "positive" }
}
resource "zvirt_affinity_label" "listed" { name = "${local.prefix}listed" }
resource "zvirt_disk_profile" "listed" {
  name              = "${local.prefix}listed"
  storage_domain_id = local.data
  iotune            = { max_iops = 100 }
}
resource "zvirt_network" "listed" {
  name          = "${local.prefix}listed"
  datacenter_id = local.datacenter
}
resource "zvirt_vnic_profile" "listed" {
  name       = "${local.prefix}listed"
  network_id = zvirt_network.listed.id
}
resource "zvirt_tag" "listed" { name = "${local.prefix}listed" }
resource "zvirt_quota" "listed" {
  name          = "${local.prefix}listed"
  datacenter_id = local.datacenter
}
resource "zvirt_role" "listed" {
  name    = "${local.prefix}listed"
  permits = ["login", "configure_vm_network"]
}
resource "zvirt_permission" "listed" {
  for_each       = { disk = zvirt_disk.data.id, network = zvirt_network.listed.id, vnic_profile = zvirt_vnic_profile.listed.id }
  role_id        = zvirt_role.listed.id
  principal_type = "user"
  principal_id   = local.user
  object_type    = each.key
  object_id      = each.value
}
resource "zvirt_mac_pool" "listed" {
  name   = "${local.prefix}listed"
  ranges = [{ from = "${local.macs}:00", to = "${local.macs}:0f" }]
}
resource "zvirt_qos" "listed" {
  name          = "${local.prefix}listed"
  datacenter_id = local.datacenter
  type          = "cpu"
  cpu_limit     = 50
}
resource "zvirt_cpu_profile" "listed" {
  name       = "${local.prefix}listed"
  cluster_id = local.cluster
  qos_id     = zvirt_qos.listed.id
}
`

// EstateLUN is what Estate lacks of the engine's kinds.
const EstateLUN = `
resource "zvirt_lun" "listed" {
  alias   = "${local.prefix}listed"
  host_id = local.host1
  lun_id  = local.lun
}
`

// SDNEstate has one object of each kind of the SDN, with no link to any other network.
const SDNEstate = `
resource "zvirt_sdn_network" "listed" {
  for_each = toset(["in", "out"])
  name     = "${local.prefix}${each.key}"
}
resource "zvirt_subnet" "listed" {
  for_each   = { in = "192.0.2", out = "203.0.113" }
  name       = "${local.prefix}${each.key}"
  network_id = zvirt_sdn_network.listed[each.key].id
  cidr       = "${each.value}.0/24"
  gateway_ip = "${each.value}.1"
}
resource "zvirt_router" "listed" {
  name = "${local.prefix}listed"
  gateway = {
    network_id         = zvirt_sdn_network.listed["out"].id
    external_fixed_ips = { subnet_id = zvirt_subnet.listed["out"].id, ip_address = "203.0.113.2" }
    gateway_chassis    = [{ chassis_name = "${local.prefix}chassis", priority = 1 }]
  }
}
resource "zvirt_router_interface" "listed" {
  router_id = zvirt_router.listed.id
  subnet_id = zvirt_subnet.listed["in"].id
}
resource "zvirt_router_nat" "listed" {
  name        = "${local.prefix}listed"
  router_id   = zvirt_router_interface.listed.router_id
  type        = "snat"
  external_ip = "203.0.113.3"
  logical_ip  = "192.0.2.0/24"
}
resource "zvirt_load_balancer" "listed" {
  name       = "${local.prefix}balanced"
  router_id  = zvirt_router_interface.listed.router_id
  ip_address = "203.0.113.4"
  port       = 80
  members    = [{ ip_address = "192.0.2.10", port = 80 }]
}
resource "zvirt_security_group" "listed" { name = "${local.prefix}listed" }
resource "zvirt_security_group_rule" "listed" {
  security_group_id = zvirt_security_group.listed.id
  direction         = "ingress"
  protocol          = "tcp"
}
`
