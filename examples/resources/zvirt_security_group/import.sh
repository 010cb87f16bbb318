# By id, or by a name that no other group has.
terraform import zvirt_security_group.web web
