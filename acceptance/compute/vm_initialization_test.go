package compute

import (
	"archive/zip"
	"io"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const script = "#cloud-config\nruncmd:\n  - test 1 -lt 2 && echo '<a href=\"x\">]]></a> &amp;' > /tmp/привет\n\t# </custom_script>\n"

func fullInitialization(hostName string) string {
	return tf.Block("initialization", `host_name = "`+hostName+`"`,
		`user_name = "deploy"`, `password = "s3cret<&>"`, `timezone = "Europe/Moscow"`,
		`custom_script = file("script.yaml")`, `authorized_ssh_keys = [file("keys.pub"), "ssh-ed25519 CCCC c"]`,
		`dns_servers = ["192.0.2.53", "2001:DB8:0::53"]`, `dns_search = ["example.com", "пример.рф"]`,
		tf.Block("nic_configuration", `name = "eth0"`, `address = "192.0.2.10"`, `netmask = 24`, `gateway = "192.0.2.1"`,
			`ipv6_address = "2001:0db8::10"`, `ipv6_netmask = 64`, `ipv6_gateway = "2001:db8::1"`),
		tf.Block("nic_configuration", `name = "eth1"`))
}

func TestInitializationReachesTheGuestAsWritten(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.WriteFile("script.yaml", script)
		w.WriteFile("keys.pub", "ssh-ed25519 AAAA a\r\nssh-ed25519 BBBB b\r\n")
		w.Apply(tf.LinuxVM("web", tf.OneNIC, fullInitialization("web")))
		runs := w.VM("web").Initializations
		if len(runs) != 1 {
			t.Fatalf("initialization ran %d times", len(runs))
		}
		runs[0].Sent = nil
		harness.Equal(t, "first boot", runs[0], engine.InitializationRun{Mechanism: engine.CloudInit, Initialization: engine.Initialization{
			HostName: "web", UserName: "deploy", Password: "s3cret<&>", Timezone: "Europe/Moscow", CustomScript: script,
			AuthorizedSSHKeys: "ssh-ed25519 AAAA a\nssh-ed25519 BBBB b\nssh-ed25519 CCCC c",
			DNSServers:        "192.0.2.53 2001:db8::53", DNSSearch: "example.com пример.рф",
			NICs: []engine.NICConfiguration{
				{Name: "eth0", OnBoot: true, BootProtocol: "static", Address: "192.0.2.10", Netmask: "255.255.255.0", Gateway: "192.0.2.1",
					IPv6BootProtocol: "static", IPv6Address: "2001:db8::10", IPv6Netmask: "64", IPv6Gateway: "2001:db8::1"},
				{Name: "eth1", OnBoot: true, BootProtocol: "dhcp", IPv6BootProtocol: "none"},
			},
		}})

		w.WriteFile("script.yaml", strings.ReplaceAll(script, "\n", "\r\n"))
		w.PlansNothing()
		w.ByHand("PUT", "/vms/"+w.VM("web").ID, "<vm><initialization><user_name>intruder</user_name></initialization></vm>")
		w.Forget()
		w.Apply(tf.LinuxVM("web", tf.OneNIC, fullInitialization("renamed"))).
			Says(`"intruder" -> "deploy"`, "will not rerun").Omits("will be restarted")
		harness.Equal(t, "power", w.Power("web"), nil)

		// The engine loses part of the block when it applies staged settings.
		w.Apply(tf.LinuxVM("web", tf.OneNIC, fullInitialization("renamed"), `cpu_cores = 2`))
		stored := w.VM("web").Initialization
		harness.Equal(t, "after a restart",
			[]any{stored.HostName, stored.UserName, stored.Password, len(stored.NICs), len(w.VM("web").Initializations)},
			[]any{"renamed", "deploy", "s3cret<&>", 2, 1})
	})
}

func TestWindowsGetsSysprepAndItsTemplatesNIC(t *testing.T) {
	w := harness.New(t)
	w.Apply(vmWith("win", "template_id = local.windows\n"+
		tf.Block("initialization", `host_name = "win"`, `org_name = "ООО Ромашка"`, `dns_servers = ["192.0.2.53"]`))+
		vmWith("made-windows", `os_type = "windows_2019x64"`)).
		Says("will not reach the guest", "Sysprep, which cannot deliver dns_servers")
	vm := w.VM("win")
	harness.Equal(t, "run", []any{vm.Initializations[0].Mechanism, vm.Initializations[0].OrgName}, []any{engine.Sysprep, "ООО Ромашка"})
	harness.Equal(t, "NICs", []any{len(vm.NICs), vm.NICs[0].ProfileID}, []any{1, ids.VNICProfile})
	harness.Equal(t, "time zone", w.VM("made-windows").TimeZone, "GMT Standard Time")
}

func TestSecretsReachNoLogPlanOrState(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		manifest := func(version string) string {
			return "variable \"password\" {\n type = string\n ephemeral = true\n}\n" +
				tf.LinuxVM("web", tf.Block("initialization", `password_wo = var.password`,
					`password_wo_version = `+version, `custom_script = file("script.yaml")`))
		}
		w.WriteFile("script.yaml", "script-marker")
		w.Env = append(w.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+w.Path("trace.log"), "TF_VAR_password=first-marker")
		w.Write(manifest("1"))
		w.Must("plan", "-out=saved.plan")
		w.Must("apply", "saved.plan")
		harness.Equal(t, "first password", w.VM("web").Initialization.Password, "first-marker")

		w.Env = append(w.Env, "TF_VAR_password=second-marker")
		w.PlansNothing()
		w.Apply(manifest("2"))
		harness.Equal(t, "second password", w.VM("web").Initialization.Password, "second-marker")

		trace := harness.ReadFile(t, w.Path("trace.log"))
		if !strings.Contains(trace, "<name>web</name>") || !strings.Contains(trace, "<custom_script>***") {
			t.Error("the log does not show the requests")
		}
		id := w.Sim.Matching(simulator.Match{Method: "POST", Path: "/vms"})[0].Header.Get("Correlation-Id")
		if id == "" || !strings.Contains(trace, "correlation_id="+id) {
			t.Errorf("the log lacks the correlation id %q", id)
		}
		secrets := []string{"first-marker", "second-marker", w.Sim.Password}
		for _, request := range w.Sim.Requests() {
			if token, ok := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer "); ok {
				secrets = append(secrets, token)
			}
		}
		for name, text := range map[string]string{
			"log": trace, "state": harness.ReadFile(t, w.Path("terraform.tfstate")), "plan": unzipped(t, w.Path("saved.plan")),
		} {
			for _, secret := range secrets {
				if strings.Contains(text, secret) {
					t.Fatalf("the %s holds %q", name, secret)
				}
			}
		}
		if strings.Contains(trace, "script-marker") {
			t.Error("the log holds the script")
		}
	})
}

func unzipped(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var text strings.Builder
	for _, file := range archive.File {
		content, err := file.Open()
		if err == nil {
			_, err = io.Copy(&text, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}
