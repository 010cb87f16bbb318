package provider

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestSDNUserNeedsItsOwnPassword(t *testing.T) {
	for name, c := range map[string]struct {
		config SDNConfig
		want   string
	}{
		"neither":    {SDNConfig{}, ""},
		"both":       {SDNConfig{SDNUsername: schema.Known("a@b"), SDNPassword: schema.Known("c")}, ""},
		"user alone": {SDNConfig{SDNUsername: schema.Known("a@b")}, "Missing provider argument"},
	} {
		var d schema.Diagnostics
		c.config.validateSDN(&d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestUnusableCAsAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		config Config
		want   string
	}{
		"none":    {Config{}, ""},
		"no PEM":  {Config{CAPEM: schema.Known("text")}, "Invalid value for ca_pem"},
		"no file": {Config{CAFile: schema.Known(t.TempDir() + "/absent")}, "Invalid value for ca_file"},
	} {
		var d schema.Diagnostics
		c.config.client("", &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
