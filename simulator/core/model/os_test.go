package model

import (
	"testing"
)

func TestWhatFollowsFromAnOSType(t *testing.T) {
	for _, c := range []struct {
		os                 OSType
		mechanism          Mechanism
		ownZone, otherZone string
	}{
		{"rhel_8x64", CloudInit, "Europe/Moscow", "Russian Standard Time"},
		{"rhcos_x64", Ignition, "Etc/GMT", "Mars/Olympus"},
		{"windows_2019x64", Sysprep, "Russian Standard Time", "Europe/Moscow"},
	} {
		if got := c.os.InitMechanism(); got != c.mechanism {
			t.Errorf("%s takes %s, want %s", c.os, got, c.mechanism)
		}
		if !c.os.KnowsTimeZone(c.ownZone) || !c.os.KnowsTimeZone(c.os.DefaultTimeZone()) || c.os.KnowsTimeZone(c.otherZone) {
			t.Errorf("%s must know %q and its default time zone, but not %q", c.os, c.ownZone, c.otherZone)
		}
	}
}
