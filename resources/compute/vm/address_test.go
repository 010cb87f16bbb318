package vm

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func shown(value schema.String) string {
	if value.IsUnknown() {
		return "?"
	}
	return value.Get()
}

func TestPlanOpensOnlyWhatMayChange(t *testing.T) {
	const (
		state   = `"ipv4_address": "10.0.0.5", "ipv6_address": "fd00::5", "planned_restart": "9: cpu_cores"`
		nic1    = `"nic1": {"vnic_profile_id": "@1"}`
		fixed   = `"sdn_port": {"fixed_ip": {"subnet_id": "@1", "ip_address": "10.0.0.5"}}`
		isFixed = state + `, "nic": {"nic1": {"id": "@1", "linked": true, "plugged": true, ` + fixed + `}}`
		cores   = `"cpu_cores": 2`
		same    = "9: cpu_cores"
		next    = "10: cpu_cores"
	)
	known, unknownNIC := func(*Model) {}, func(m *Model) { m.NICs.Get()["nic2"] = schema.Unknown[NIC]() }
	for name, row := range map[string]struct {
		edit
		hide func(*Model)
		want [3]string
	}{
		"live edit":       {edit{state, "", `"name": "db"`}, known, [3]string{"10.0.0.5", "fd00::5", same}},
		"restart":         {edit{state, "", cores + `, "cpu_threads": 2`}, known, [3]string{"?", "?", "10: cpu_cores, cpu_threads"}},
		"staged":          {edit{state, "", cores + `, "restart_policy": "defer"`}, known, [3]string{"10.0.0.5", "fd00::5", same}},
		"stop":            {edit{state, "", cores + `, "power_state": "down"`}, known, [3]string{"?", "?", same}},
		"a later NIC":     {edit{state, "", `"nic": {"nic2": {}, ` + nic1 + `}`}, known, [3]string{"10.0.0.5", "fd00::5", same}},
		"an earlier NIC":  {edit{state, "", `"nic": {"nic0": {}, ` + nic1 + `}`}, known, [3]string{"?", "?", same}},
		"fixed, restart":  {edit{isFixed, "", cores + `, "nic": {"nic1": {` + fixed + `}}`}, known, [3]string{"10.0.0.5", "?", next}},
		"unknown reason":  {edit{state, "", cores}, func(m *Model) { m.Memory.SetUnknown() }, [3]string{"?", "?", "?"}},
		"unknown power":   {edit{state, "", cores}, func(m *Model) { m.PowerState.SetUnknown() }, [3]string{"?", "?", "?"}},
		"unknown policy":  {edit{state, "", cores}, func(m *Model) { m.RestartPolicy.SetUnknown() }, [3]string{"?", "?", "?"}},
		"unknown besides": {edit{state, "", cores}, func(m *Model) { m.Comment.SetUnknown() }, [3]string{"?", "?", next}},
		"unknown NIC":     {edit{state, "", `"name": "web"`}, unknownNIC, [3]string{"10.0.0.5", "fd00::5", same}},
		"unknown NICs":    {edit{state, "", `"name": "web"`}, func(m *Model) { m.NICs.SetUnknown() }, [3]string{"?", "?", same}},
	} {
		planned := row.plan(t, row.hide).Planned
		if got := [3]string{shown(planned.IPv4Address), shown(planned.IPv6Address), shown(planned.PlannedRestart)}; got != row.want {
			t.Errorf("%s: plans %q, want %q", name, got, row.want)
		}
		if len(planned.NICs.Keys()) > 1 && !planned.IPAddresses.IsUnknown() {
			t.Errorf("%s: ip_addresses stays known beside a new NIC", name)
		}
	}
}
