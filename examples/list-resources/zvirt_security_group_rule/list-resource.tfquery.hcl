# A rule's name starts with that of its group.
list "zvirt_security_group_rule" "web" {
  provider = zvirt

  config {
    name_pattern = "web *"
  }
}
