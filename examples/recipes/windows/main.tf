data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "windows" {
  name = "windows"
}

data "zvirt_vnic_profile" "lan" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.this.id
}

variable "admin_password" {
  type      = string
  ephemeral = true
}

resource "zvirt_vm" "files" {
  name        = "files-01"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.windows.id
  time_zone   = "Russian Standard Time"

  nic = {
    nic1 = { vnic_profile_id = data.zvirt_vnic_profile.lan.id }
  }

  initialization {
    host_name           = "FILES-01" # at most 15 characters
    domain              = "corp.example.com"
    active_directory_ou = "OU=Servers,DC=corp,DC=example,DC=com"
    input_locale        = "ru-RU"
    password_wo         = var.admin_password # stays out of the state and the plan
    password_wo_version = 1
  }
}
