list "zvirt_cpu_profile" "all" {
  provider = zvirt
}
