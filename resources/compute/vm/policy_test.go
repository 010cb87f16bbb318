package vm

import (
	"strings"
	"testing"
)

func TestPoliciesReadTheSameChanges(t *testing.T) {
	const (
		restarts, waits      = "VM will be restarted", "Change waits for the next boot"
		refused, unstageable = "error: Change needs a restart", "error: Change cannot be deferred"
		stateless            = "error: A stateless VM changes only while it is down"
		discards             = "; The guest's writes will be discarded"
		cores                = `"cpu_cores": 2`
	)
	known, unknownMemory := func(*Model) {}, func(m *Model) { m.Memory.SetUnknown() }
	for name, row := range map[string]struct {
		edit
		hide                func(*Model)
		auto, staged, never string
	}{
		"hot plug":       {edit{manifest: `"cpu_sockets": 4`}, known, "", "", ""},
		"restart":        {edit{manifest: cores}, known, restarts, waits, refused},
		"another home":   {edit{manifest: `"cluster_id": "@2"`}, known, restarts, unstageable, refused},
		"stopped anyway": {edit{manifest: cores + `, "power_state": "down"`}, known, "", "", ""},
		"staged earlier": {edit{cores, `"running": {"cpu_cores": 1}`, cores}, known, restarts, "", ""},
		"suspended":      {edit{state: `"status": "suspended", "power_state": "down"`, manifest: cores}, known, waits, waits, waits},
		"stateless":      {edit{memo: `"stateless": true`, manifest: `"name": "db"`}, known, restarts + discards, stateless, stateless},
		"not known yet":  {edit{manifest: `"name": "web"`}, unknownMemory, restarts, waits, "Change may be refused at apply"},
	} {
		for policy, want := range map[string]string{restartAuto: row.auto, restartDefer: row.staged, restartNever: row.never} {
			e := row.edit
			e.manifest += `, "restart_policy": "` + policy + `"`
			p := e.plan(t, row.hide)
			var said []string
			for _, d := range *p.Diagnostics {
				if said = append(said, d.Summary); d.IsError {
					said[len(said)-1] = "error: " + d.Summary
				}
			}
			got, mayRestart := strings.Join(said, "; "), len(p.Planned.memo.Restart) > 0
			if got != want || mayRestart != strings.HasPrefix(want, restarts) {
				t.Errorf("%s under %s: says %q, may restart: %t; want %q", name, policy, got, mayRestart, want)
			}
		}
	}
}
