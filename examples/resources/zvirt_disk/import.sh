# By id, or by alias if no other disk has it.
terraform import zvirt_disk.tables 0d9a7e34-5b12-4c86-a3f0-71e8c2b6d455
terraform import zvirt_disk.tables db-tables
