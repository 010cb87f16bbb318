terraform {
  required_providers {
    zvirt = { source = "terraform.local/zvirt/zvirt" }
  }
}

variable "cluster" {}
variable "template" {}

variable "nics" {
  type = list(object({
    name            = string
    interface       = string
    vnic_profile_id = string
  }))
}

resource "zvirt_vm" "this" {
  name        = "app"
  cluster_id  = var.cluster
  template_id = var.template

  dynamic "nic" {
    for_each = var.nics
    content {
      name            = nic.value.name
      interface       = nic.value.interface
      vnic_profile_id = nic.value.vnic_profile_id
    }
  }
}
