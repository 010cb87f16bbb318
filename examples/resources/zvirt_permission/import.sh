# As OBJECT_TYPE/OBJECT_ID/PERMISSION_ID, or system/PERMISSION_ID.
# Applying a grant that exists already prints this id.
terraform import zvirt_permission.developers cluster/123e4567-e89b-12d3-a456-426614174000/9f1c2d3e-4b5a-4678-9abc-def012345678
