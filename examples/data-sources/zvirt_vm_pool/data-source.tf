data "zvirt_vm_pool" "this" {
  name = "desk"
}
