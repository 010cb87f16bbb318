package client

import (
	"strings"
	"testing"
)

func TestParseURL(t *testing.T) {
	for text, want := range map[string]string{
		"engine.example.com":                                        "https://engine.example.com/ovirt-engine",
		" engine.example.com:8443/ ":                                "https://engine.example.com:8443/ovirt-engine",
		"https://engine.example.com/ovirt-engine/api/":              "https://engine.example.com/ovirt-engine",
		"https://engine.example.com/ovirt-engine/webadmin/?a=b#vms": "https://engine.example.com/ovirt-engine",
		"https://proxy.example.com/site/ovirt-engine/api":           "https://proxy.example.com/site/ovirt-engine",
		"http://[::1]:8080":                                         "http://[::1]:8080/ovirt-engine",
		"http://engine.example.com":                                 "must use https",
		"https://admin:secret@engine.example.com":                   "must not hold credentials",
		"https://engine.example.com/api":                            "must have no path",
		"ftp://engine.example.com":                                  "must be a host",
		"":                                                          "must be a host",
	} {
		got, err := ParseURL(text)
		if err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}
