package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator/core/model"
)

func TestTheLimitsOfSettings(t *testing.T) {
	type settings = model.Settings
	for _, c := range []struct {
		name    string
		change  func(*settings)
		refusal string
	}{
		{"memory at its maximum", func(s *settings) { s.Memory = 4 * model.GiB }, ""},
		{"memory above it", func(s *settings) { s.Memory = 5 * model.GiB }, "(5120MB) cannot exceed maximum"},
		{"more guaranteed than there is", func(s *settings) { s.GuaranteedMemory = 2 * model.GiB }, "Guaranteed"},
		{"32 bits, 20 GiB", func(s *settings) { s.OSType, s.MaximumMemory = "windows_2008", 20*model.GiB }, ""},
		{"32 bits, 21 GiB", func(s *settings) { s.OSType, s.MaximumMemory = "windows_2008", 21*model.GiB }, "platform limit"},
		{"710 CPUs", func(s *settings) { s.Sockets = 710 }, ""},
		{"711 CPUs", func(s *settings) { s.Sockets = 711 }, "Maximum number of CPUs exceeded"},
		{"240 CPUs on i440fx", func(s *settings) { s.BIOSType, s.Sockets = "i440fx_sea_bios", 240 }, ""},
		{"241 CPUs on i440fx", func(s *settings) { s.BIOSType, s.Sockets = "i440fx_sea_bios", 241 }, "Too many cores"},
		{"a TPM with UEFI", func(s *settings) { s.TPM, s.BIOSType = true, "q35_ovmf" }, ""},
		{"a TPM without it", func(s *settings) { s.TPM = true }, "TPM device is not supported"},
		{"a property", property("sndbuf", "1"), ""},
		{"a property's wrong value", property("sndbuf", "x"), "have illegal values. The keys are: sndbuf"},
		{"an unknown property", property("colour", "1"), "not configured by the system. The keys are: colour"},
	} {
		s := settings{Sockets: 1, Memory: model.GiB, GuaranteedMemory: model.GiB}
		s.Cores, s.Threads, s.MaximumMemory, s.OSType, s.BIOSType = 1, 1, 4*model.GiB, "rhel_8x64", model.DefaultBIOS
		c.change(&s)
		err := checkSettings(&s)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.refusal)
		}
	}
}

func property(name, value string) func(*model.Settings) {
	return func(s *model.Settings) { s.CustomProperties = []model.Property{{Name: name, Value: value}} }
}
