list "zvirt_host_network" "all" {
  provider = zvirt
}
