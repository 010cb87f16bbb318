package compute

import (
	"testing"

	"terraform-provider-zvirt/simulator/core/model"
)

func TestWhatARunningVMStagesForItsNextRun(t *testing.T) {
	type settings = model.Settings
	for _, c := range []struct {
		name           string
		change         func(*settings)
		plain, nextRun bool // whether an update of that kind stages it
	}{
		{"a live setting", func(s *settings) { s.Priority++ }, false, false},
		{"a boot setting", func(s *settings) { s.Cores++ }, true, true},
		{"a device", func(s *settings) { s.SoundCard = true }, true, true},
		{"a socket", func(s *settings) { s.Sockets++ }, false, true},
		{"a step of memory", func(s *settings) { s.Memory += 128 * model.MiB }, false, true},
		{"less than a step", func(s *settings) { s.Memory += model.MiB }, true, true},
		{"a lease", func(s *settings) { s.LeaseDomainID = model.IDs.Data }, false, true},
	} {
		v := &model.VM{Status: model.VMUp}
		wanted := v.Config
		c.change(&wanted)
		if plain, nextRun := needsNextRun(v, &wanted, false), needsNextRun(v, &wanted, true); plain != c.plain || nextRun != c.nextRun {
			t.Errorf("%s: got %t and %t, want %t and %t", c.name, plain, nextRun, c.plain, c.nextRun)
		}
	}
}
