package vm

import "testing"

func TestWhichSystemsPlugAndUnplugCPUs(t *testing.T) {
	for os, want := range map[system][2]bool{
		"rhel_9x64": {true, true}, "debian_9": {true, true}, "rhel_8_ppc64": {true, true},
		"other": {true, false}, "freebsdx64": {true, false}, "windows_2022": {true, false},
		"rhel_7_s390x": {true, false}, "added_by_a_fork": {true, false},
		"rhel_6_9_plus_ppc64": {false, false}, "other_linux_ppc64": {false, false},
	} {
		if got := [2]bool{os.plugsCPUs(), os.unplugsCPUs()}; got != want {
			t.Errorf("%s: plugs and unplugs are %v, want %v", os, got, want)
		}
	}
}
