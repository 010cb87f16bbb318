# A zvirt_permission grants it with role_id = zvirt_role.operator.id.
resource "zvirt_role" "operator" {
  name        = "VmOperator"
  description = "Starts and stops VMs"
  permits     = ["login", "run_vm", "shut_down_vm", "reboot_vm"]
}
