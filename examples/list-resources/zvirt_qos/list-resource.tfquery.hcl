list "zvirt_qos" "all" {
  provider = zvirt
}
