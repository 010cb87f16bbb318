# By id, or by a name that no other subnet has.
terraform import zvirt_subnet.app app
