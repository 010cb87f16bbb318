terraform {
  required_providers {
    zvirt = { source = "terraform.local/zvirt/zvirt" }
  }
}

variable "subnet" {}

resource "zvirt_router" "this" {
  name = "lab"

  interface {
    subnet_id = var.subnet
  }
}
