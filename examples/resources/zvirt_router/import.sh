# By id, or by a name that no other router has.
terraform import zvirt_router.edge edge
