terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

# The engine and the credentials come from ZVIRT_URL, ZVIRT_USERNAME, ZVIRT_PASSWORD and ZVIRT_CA_FILE.
provider "zvirt" {}

variable "cpu_cores" {
  default = 1
}

variable "description" {
  default = "Web server"
}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

resource "zvirt_vm" "web" {
  name            = "web"
  cluster_id      = data.zvirt_cluster.this.id
  template_id     = data.zvirt_template.linux.id
  keep_other_nics = true # the template's

  description = var.description # changes live, so gate.sh lets it pass
  cpu_cores   = var.cpu_cores   # needs a restart, so gate.sh stops it
}
