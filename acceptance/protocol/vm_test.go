package protocol

// linuxVM does not wait long for a guest whose shutdown has failed.
const linuxVM = `
	name             = "web"
	cluster_id       = local.cluster
	template_id      = local.linux
	shutdown_timeout = "15s"
`

const givenVM = `resource "zvirt_vm" "web" {` + linuxVM + "}\n"

func init() {
	register("zvirt_vm", Case{
		Name:    "with every device, changed live",
		Prepare: func(w *world) { w.ByHand("POST", "/tags", "<tag><name>prod</name></tag>") },
		Given:   givenDisk,
		Common:  linuxVM,
		Steps: []string{`
			memory      = 2 * local.GiB
			tags        = ["prod"]
			wait_for_ip = "ipv4"
			nic         = { nic1 = { vnic_profile_id = local.profile } }
			disk_attachment {
				alias = "boot"
				size  = 12 * local.GiB
			}
			initialization {
				host_name           = "web"
				password_wo         = "secret"
				password_wo_version = 1
				nic_configuration {
					name    = "eth0"
					address = "192.0.2.10"
					netmask = "24"
				}
			}`, `
			memory      = 3 * local.GiB
			cpu_sockets = 2
			description = "Сервер"
			nic         = { nic2 = { vnic_profile_id = local.profile } }
			disk_attachment { disk_id = zvirt_disk.data.id }`,
		},
	}, Case{
		Name:   "restarted, deferred and stopped",
		Common: linuxVM,
		Steps: []string{``, `
			cpu_cores      = 2
			serial_console = true`, `
			cpu_cores      = 4
			serial_console = false
			restart_policy = "defer"`, `
			power_state = "down"`,
		},
	}, Case{
		Name:   "recycled and restored",
		Common: linuxVM,
		Steps:  []string{`permanently = false`, removed, `cpu_cores = 2`},
	})
}
