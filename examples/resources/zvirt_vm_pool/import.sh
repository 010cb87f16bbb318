# By name or by id.
terraform import zvirt_vm_pool.desks desk
