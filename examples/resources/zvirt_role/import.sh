# By id or by name. A built-in role cannot be imported.
terraform import zvirt_role.operator VmOperator
