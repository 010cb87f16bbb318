data "zvirt_role" "vm_manager" {
  name = "UserVmManager"
}
