package provider

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestBadConnectionGivesOneClearErrorAndKeepsTheState(t *testing.T) {
	w := harness.New(t)
	w.Apply("provider \"zvirt\" {}\n" + tf.LinuxVM("a") + tf.LinuxVM("b") + tf.DataDisk("data"))
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { // a port that is not the engine's, and hangs up
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			connection.Close()
		}
	}()
	w.WriteFile("not-a-certificate.pem", "hello")
	sound := w.Env
	for _, bad := range []struct {
		setting string
		page    int
		says    string
	}{
		{"ZVIRT_URL=" + listener.Addr().String(), 0, "Cannot reach the engine"},
		{"ZVIRT_URL=" + strings.Replace(w.Sim.URL, "/ovirt-engine", "/proxy/ovirt-engine", 1), 0, "did not answer as an engine does"},
		{"ZVIRT_URL=" + strings.Replace(w.Sim.URL, "/ovirt-engine", "", 1), 0, "must have no path, or one with /ovirt-engine"},
		{"ZVIRT_URL=http://engine.example.com", 0, "must use https"},
		{"ZVIRT_URL=", 0, "or ZVIRT_URL in the environment"},
		{"ZVIRT_CA_FILE=", 0, "certificate is not trusted"},
		{"ZVIRT_CA_FILE=not-a-certificate.pem", 0, "no certificate in PEM form"},
		{"ZVIRT_PASSWORD=wrong", 0, "Check username and password"},
		{"ZVIRT_USERNAME=admin", 0, "must end in its profile"},
		{"ZVIRT_INSECURE=maybe", 0, "true or false"},
		{"ZVIRT_INSECURE=false", 404, "did not answer as an engine does (HTTP 404: Error Not Found)"},
		{"ZVIRT_INSECURE=false", 503, "did not answer as an engine does (HTTP 503"},
	} {
		w.Env = append(sound[:len(sound):len(sound)], bad.setting, "ZVIRT_RETRY_TIMEOUT=200ms")
		w.Forget()
		if bad.page != 0 {
			w.Sim.Inject(simulator.Fault{Refuse: simulator.HTMLPage(bad.page)})
		}
		output := w.Fails("apply", "-auto-approve").Says(bad.says)
		w.Sim.ClearFaults()
		harness.Equal(t, bad.says+": errors and resources in state", []int{output.Count("Error: "), len(w.State())}, []int{1, 3})
		if bad.setting == "ZVIRT_PASSWORD=wrong" {
			harness.Equal(t, "tries of a wrong password", len(w.Sim.Requests()), 1)
		}
	}

	// A proxy's 404 page is no word that the objects are gone.
	w.Env = append(sound[:len(sound):len(sound)], "ZVIRT_RETRY_TIMEOUT=200ms")
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "GET"}, Refuse: simulator.HTMLPage(404)})
	w.Fails("apply", "-auto-approve").Says("Error Reading VM", "HTTP 404")
	harness.Equal(t, "resources in state", len(w.State()), 3)
}

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	w := harness.New(t)
	w.Write(`data "zvirt_cluster" "this" { name = "Default" }`)
	host := strings.TrimSuffix(strings.TrimPrefix(w.Sim.URL, "https://"), "/ovirt-engine/api")
	w.WriteFile("центр сертификации.pem", "\uFEFF"+strings.ReplaceAll(harness.ReadFile(t, w.Sim.CAFile), "\n", "\r\n"))
	for _, settings := range [][]string{
		{"ZVIRT_URL=" + host, "ZVIRT_CA_FILE=центр сертификации.pem"},
		{"ZVIRT_URL= HTTPS://" + host + "/ovirt-engine/webadmin/?locale=ru_RU#vms\r", "ZVIRT_PASSWORD=" + w.Sim.Password + "\r"},
		{"ZVIRT_URL=" + w.Sim.URL + "/", "ZVIRT_CA_FILE=", "ZVIRT_INSECURE=True"},
	} {
		w.Env = append(w.Env, settings...)
		w.Must("plan").Says("Read complete")
	}
}

func TestUnknownProviderConfigurationPlansOffline(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		manifest := func(generation int) string {
			return tf.Resource("terraform_data", "engine", fmt.Sprintf("input = %q\ntriggers_replace = %d", w.Sim.URL, generation)) +
				"provider \"zvirt\" { url = terraform_data.engine.output }\n" + tf.LinuxVM("web", fmt.Sprintf("comment = %d", generation))
		}
		w.Plan(manifest(1))
		harness.Equal(t, "requests of the plan", len(w.Sim.Requests()), 0)
		w.Apply(manifest(1))
		w.Apply(manifest(2)).Says("Not refreshed")
		harness.Equal(t, "comment", w.VM("web").Comment, "2")
		w.PlanFails(manifest(3) + `data "zvirt_cluster" "this" { name = "Default" }`).Says("not known until apply")
	})
}

func TestRefreshSignsInOnceAndAsksLessThanOncePerResource(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetGuest("web3", engine.Guest{NoAgent: true})
	w.Apply(tf.Fleet(20, "local.GiB", ""), "-parallelism=20")
	w.ByHand("POST", "/vms/"+w.VM("web5").ID+"/stop", "<action/>")
	w.Forget()
	logins, connections := w.Sim.Logins(), w.Sim.Connections()
	w.PlansNothing("-parallelism=4")
	harness.Equal(t, "logins and open sessions", []int{w.Sim.Logins() - logins, w.Sim.Sessions()}, []int{1, 0})
	if reads := len(w.Sim.Matching(simulator.Match{Method: "GET"})); reads >= len(w.State()) {
		t.Errorf("%d reads for %d resources", reads, len(w.State()))
	}
	if opened := w.Sim.Connections() - connections; opened > 4 {
		t.Errorf("%d connections for a parallelism of 4", opened)
	}
	header := w.Sim.Matching(simulator.Match{Method: "GET"})[0].Header
	if header.Get("Accept-Encoding") != "gzip" || !strings.HasPrefix(header.Get("User-Agent"), "terraform-provider-zvirt/2.") {
		t.Errorf("the headers are %v", header)
	}
}

func TestDebugServesForADebugger(t *testing.T) {
	w := harness.New(t)
	provider := exec.CommandContext(t.Context(), harness.Provider(t), "-debug")
	provider.Env = w.Sim.Env()
	output, err := provider.StdoutPipe()
	if err := errors.Join(err, provider.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = provider.Process.Signal(os.Interrupt), provider.Wait() }()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, setting, found := strings.Cut(lines.Text(), "TF_REATTACH_PROVIDERS="); found {
			// Only the process under the debugger has the right password.
			w.Env = append(w.Env, "TF_REATTACH_PROVIDERS="+strings.Trim(setting, "'"), "ZVIRT_PASSWORD=wrong")
			break
		}
	}
	w.Apply(tf.DataDisk("data"))
	w.Destroy()
}
