variable "desktops" {
  default = 4
}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "desktop" {
  name = "windows"
}

resource "zvirt_vm_pool" "desk" {
  name        = "desk"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.desktop.id
  size        = var.desktops
  prestarted  = 2 # free desktops that the engine keeps running
}

data "zvirt_role" "user" {
  name = "UserRole"
}

# Each member of the group can take a desktop.
resource "zvirt_permission" "desk" {
  role_id        = data.zvirt_role.user.id
  principal_type = "group"
  principal_name = "developers@internal-authz"
  object_type    = "vm_pool"
  object_id      = zvirt_vm_pool.desk.id
}
