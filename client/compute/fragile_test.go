package compute

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/client"
)

func TestFragileNamesOnlyWhatAnOVFChanges(t *testing.T) {
	for name, test := range map[string]struct {
		initialization Initialization
		want           []string
	}{
		"one line each":    {Initialization{HostName: new("a"), CustomScript: new("true"), UserName: new("")}, nil},
		"default protocol": {Initialization{NetworkProtocol: new("openstack_metadata")}, nil},
		"other protocol":   {Initialization{NetworkProtocol: new("eni")}, []string{"cloud_init_network_protocol"}},
		"escape":           {Initialization{CustomScript: new(`printf 'a\n'`)}, []string{"custom_script"}},
		"keys and password": {
			Initialization{AuthorizedSSHKeys: new("a\nb"), Password: new("******")},
			[]string{"authorized_ssh_keys", "password"},
		},
	} {
		if diff := cmp.Diff(test.want, Settings{Initialization: &test.initialization}.Fragile()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestScriptFromASnapshotIsMended(t *testing.T) {
	const original = "a:\n\t- printf 'b\\n'\n"
	for name, test := range map[string]struct{ stored, present, want string }{
		"unchanged since":           {garble(original), original, original},
		"edited since":              {garble(original), "other", "a:\n - printf 'b\\n'\n"},
		"an engine that harms none": {original, "other", original},
	} {
		mended := Initialization{CustomScript: &test.stored}.mendedFrom(Initialization{CustomScript: &test.present})
		if got := client.Value(mended.CustomScript); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
