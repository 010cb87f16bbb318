package live

import (
	"regexp"
	"strings"
)

// passing matches the paths of a VM that are not settings: they tell of its present run, or of its guest.
var passing = regexp.MustCompile(`^(` + strings.Join([]string{
	`start_time`, `stop_time`, `stop_reason`, `status_detail`, `host`, `run_once`, `next_run_configuration_exists`,
	`dynamic_cpu`, `host_devices/host_device/host`,
	`creation_time`, // the engine cuts it to whole seconds when it restores a snapshot
	`display/(address|port|secure_port|certificate)`, `fqdn`, `guest_operating_system`, `guest_time_zone`,
	`nics/[^/]+/reported_devices`, `disks/\*/logical_name`, `disks/\*/disk/(actual_size|total_size|image_id|status)`,
}, "|") + `)/`)
