data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "desktop" {
  name = "windows"
}

resource "zvirt_vm_pool" "desks" {
  name        = "desk"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.desktop.id
  size        = 5
  prestarted  = 2
}

data "zvirt_role" "user" {
  name = "UserRole"
}

# Each member of the group can take a VM.
resource "zvirt_permission" "desks" {
  role_id        = data.zvirt_role.user.id
  principal_type = "group"
  principal_name = "developers@internal-authz"
  object_type    = "vm_pool"
  object_id      = zvirt_vm_pool.desks.id
}
