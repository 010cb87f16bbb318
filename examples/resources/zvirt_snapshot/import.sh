# As VM_ID/SNAPSHOT_ID or VM_ID/DESCRIPTION.
terraform import zvirt_snapshot.before_upgrade '6f1c0b52-8a47-4d0e-9b35-2c7e51d4a908/Before the upgrade'
