# As HOST_ID/NETWORK_ID.
terraform import zvirt_host_network.backup 5b1c7e0a-3f42-4d8e-9a61-0c2d4e6f8a10/9d3e5f70-1a2b-4c6d-8e0f-7a9b1c3d5e24
