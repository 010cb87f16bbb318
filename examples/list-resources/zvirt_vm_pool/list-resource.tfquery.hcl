list "zvirt_vm_pool" "all" {
  provider = zvirt
}
