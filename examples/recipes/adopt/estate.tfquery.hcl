list "zvirt_vm" "all" {
  provider = zvirt
  limit    = 5000 # a list stops at 100 otherwise
}

list "zvirt_disk" "all" {
  provider = zvirt
  limit    = 5000
}
