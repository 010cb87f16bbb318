list "zvirt_router_nat" "all" {
  provider = zvirt
}
