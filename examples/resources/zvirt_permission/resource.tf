data "zvirt_cluster" "main" {
  name = "Default"
}

data "zvirt_role" "vm_manager" {
  name = "UserVmManager"
}

resource "zvirt_permission" "developers" {
  role_id        = data.zvirt_role.vm_manager.id
  principal_type = "group"
  principal_name = "developers@internal-authz"
  object_type    = "cluster"
  object_id      = data.zvirt_cluster.main.id
}
