# As VM_ID/DISK_ID.
terraform import zvirt_disk_attachment.tables 6f1c0b52-8a47-4d0e-9b35-2c7e51d4a908/0d9a7e34-5b12-4c86-a3f0-71e8c2b6d455
