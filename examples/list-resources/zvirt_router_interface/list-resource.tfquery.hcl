list "zvirt_router_interface" "all" {
  provider = zvirt
}
