# By name, or by id.
terraform import zvirt_vm.web web
terraform import zvirt_vm.web 6f1c0b52-8a47-4d0e-9b35-2c7e51d4a908
