# From an engine with nothing on it to a running VM, in one apply. See docs/guides/site.md.
terraform {
  required_version = ">= 1.11"
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.1"
    }
  }
}

# The engine and the credentials come from ZVIRT_URL, ZVIRT_USERNAME, ZVIRT_PASSWORD and ZVIRT_CA_FILE.
provider "zvirt" {}

variable "name" {
  description = "What the names of the site's objects start with."
  default     = "main"
}

variable "hosts" {
  description = "The address of each host, by its name."
  default     = { host-1 = "host-1.example.com", host-2 = "host-2.example.com" }
}

variable "root_password" {
  description = "Root's password on the hosts. Without it, they must trust the engine's SSH key."
  type        = string
  default     = null
  ephemeral   = true
}

variable "nfs_server" {
  description = "The server of both storage domains."
  default     = "nfs.example.com"
}

variable "nfs_directory" {
  description = "Where that server exports the empty directories first and second."
  default     = "/exports"
}

resource "zvirt_datacenter" "main" {
  name = var.name
}

resource "zvirt_cluster" "main" {
  name          = var.name
  datacenter_id = zvirt_datacenter.main.id
}

resource "zvirt_host" "all" {
  for_each         = var.hosts
  name             = each.key
  address          = each.value
  cluster_id       = zvirt_cluster.main.id
  root_password_wo = var.root_password
}

resource "zvirt_host_bond" "trunk" {
  for_each = var.hosts
  host_id  = zvirt_host.all[each.key].id
  name     = "bond0"
  mode     = "802.3ad"
  members  = ["eth1", "eth2"]
}

resource "zvirt_network" "servers" {
  name          = "${var.name}-servers"
  datacenter_id = zvirt_datacenter.main.id
  vlan_id       = 100
  cluster_ids   = [zvirt_cluster.main.id]
}

resource "zvirt_host_network" "servers" {
  for_each   = var.hosts
  host_id    = zvirt_host.all[each.key].id
  network_id = zvirt_network.servers.id
  interface  = zvirt_host_bond.trunk[each.key].name
}

resource "zvirt_vnic_profile" "servers" {
  name       = "${var.name}-servers"
  network_id = zvirt_network.servers.id
}

resource "zvirt_storage_domain" "all" {
  for_each      = toset(["first", "second"])
  name          = "${var.name}-${each.key}"
  datacenter_id = zvirt_datacenter.main.id
  host_id       = values(zvirt_host.all)[0].id

  nfs = {
    address = var.nfs_server
    path    = "${var.nfs_directory}/${each.key}"
  }

  # So that this example can be applied again. Leave it out in production.
  format_on_destroy = true
}

data "zvirt_template" "blank" {
  name = "Blank"
}

resource "zvirt_disk" "data" {
  alias             = "${var.name}-web-data"
  size              = provider::zvirt::bytes("10GiB")
  storage_domain_id = zvirt_storage_domain.all["second"].id
}

resource "zvirt_vm" "web" {
  name        = "${var.name}-web"
  cluster_id  = zvirt_cluster.main.id
  template_id = data.zvirt_template.blank.id
  power_state = "up"

  disk = {
    boot = {
      size              = provider::zvirt::bytes("20GiB")
      storage_domain_id = zvirt_storage_domain.all["first"].id
      bootable          = true
    }
  }

  disk_attachment {
    disk_id = zvirt_disk.data.id
  }

  nic = {
    nic1 = { vnic_profile_id = zvirt_vnic_profile.servers.id }
  }

  # The VM can start only once the hosts have its network.
  depends_on = [zvirt_host_network.servers]
}
