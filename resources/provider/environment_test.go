package provider

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestEnvironmentOfAnotherEngine(t *testing.T) {
	const (
		account = `"username": "b@internal", "password": "b", `
		all     = "sdn_url ovn_northbound ovn_cert_file ovn_key_file"
	)
	for name, c := range map[string]struct{ envURL, envHost, block, inherits, warns string }{
		"no url in the block":      {"a.test", "a.test", account + `"url": null`, all, ""},
		"no ZVIRT_URL":             {"", "a.test", account + `"url": "b.test"`, all, ""},
		"ZVIRT_URL is no address":  {"ftp://a.test", "a.test", account + `"url": "b.test"`, all, ""},
		"another spelling":         {"a.test\r", "a.test", `"url": "HTTPS://A.test.:443/ovirt-engine/webadmin/"`, all, ""},
		"its IP address":           {"localhost:8443", "localhost", `"url": "127.0.0.1:8443"`, all, ""},
		"another host":             {"a.test", "a.test", account + `"url": "b.test"`, "", ""},
		"another port":             {"a.test", "a.test", account + `"url": "a.test:8443"`, "", ""},
		"another path":             {"a.test", "a.test", account + `"url": "a.test/b/ovirt-engine"`, "", ""},
		"a shared account":         {"a.test", "a.test", `"url": "b.test"`, "", "takes username and password from"},
		"addresses on its host":    {"a.test", "b.test", account + `"url": "b.test"`, all, "takes ovn_cert_file and ovn_key_file from"},
		"its own certificate only": {"a.test", "a.test", account + `"url": "b.test", "ovn_cert_file": "b"`, "ovn_key_file", "ovn_key_file"},
		"its own database": {"a.test", "a.test", account + `"url": "b.test", "ovn_northbound": "ssl:db.test:6641"`,
			"ovn_cert_file ovn_key_file", "takes ovn_cert_file and ovn_key_file from"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, a := range Schema.Attributes() {
				t.Setenv(schema.Variable(envPrefix, a.Name), map[string]string{
					"url": c.envURL, "username": "a@internal", "password": "a", "insecure": "false",
					"sdn_url": "https://" + c.envHost + ":9696", "ovn_northbound": "ssl:" + c.envHost + ":6641",
					"ovn_cert_file": "a.cer", "ovn_key_file": "a.key",
				}[a.Name])
			}
			var d schema.Diagnostics
			block := Schema.Decode([]byte("{" + c.block + "}"))
			inherited := Schema.Changed(block, complete(Schema.Store(block), &d)).Only(
				attr.SDNURL, attr.OVNNorthbound, attr.OVNCertFile, attr.OVNKeyFile)
			if got := strings.Join(inherited.Names(), " "); got != c.inherits {
				t.Errorf("it inherits %q, want %q", got, c.inherits)
			}
			if d.HasError() || (len(d) == 0) != (c.warns == "") || len(d) > 0 && !strings.Contains(d[0].Detail, c.warns) {
				t.Errorf("got %v, want %q", d, c.warns)
			}
		})
	}
}
