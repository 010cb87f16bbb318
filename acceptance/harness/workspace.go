package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// Workspace is a root module that uses the built provider, with no init needed.
//
// Its manifests can use local.cluster, secondary, datacenter, linux, windows,
// blank, data, data2, block, profile, host1, host2 and host3, which are ids in the
// simulator, and local.GiB.
type Workspace struct {
	Sim *simulator.Simulator
	CLI CLI
	Dir string
	// Env is added to the CLI's environment. A later entry overrules an earlier one.
	Env []string

	t        testing.TB
	baseline engine.State
}

// New returns a workspace on one of the CLIs, and runs the test in parallel.
func New(t *testing.T) *Workspace { return NewOn(t, cliFor(t)) }

// OnBoth runs a test once on each CLI.
func OnBoth(t *testing.T, test func(t *testing.T, w *Workspace)) {
	t.Parallel()
	for _, cli := range []CLI{Terraform, Tofu} {
		t.Run(string(cli), func(t *testing.T) { test(t, NewOn(t, cli)) })
	}
}

// NewOn is New for a test that needs a particular CLI.
func NewOn(t *testing.T, cli CLI) *Workspace {
	Long(t)
	return Essential(t, cli)
}

// Long skips a test under -short, as `make check` does with those that drive a CLI.
func Long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too long for -short")
	}
}

// Essential is NewOn for a test that covers so much for its time that it also runs under -short.
func Essential(t *testing.T, cli CLI) *Workspace {
	t.Parallel()
	w := Open(t, cli, simulator.Options{OpTime: 5 * time.Millisecond})
	w.Env = append(w.Env, "TF_DISABLE_PLUGIN_TLS=1") // making keys for the plugin's socket is half the cost of a run
	return w
}

// Open returns a workspace on a simulator with the given options.
func Open(t testing.TB, cli CLI, options simulator.Options) *Workspace {
	t.Helper()
	sim, err := simulator.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	w := Attach(t, cli, sim.Env())
	w.Sim = sim
	ids := sim.IDs
	w.WriteFile("base.tf", Requirements+fmt.Sprintf(locals,
		ids.Cluster, ids.SecondaryCluster, ids.DataCenter, ids.Linux, ids.Windows, ids.Blank,
		ids.Data, ids.Data2, ids.Block, ids.VNICProfile, ids.Host1, ids.Host2, ids.SecondaryHost))
	w.Baseline()
	return w
}

// Attach returns a workspace for the engine that env names. It has no Sim, and none of the locals.
func Attach(t testing.TB, cli CLI, env []string) *Workspace {
	w := &Workspace{CLI: cli, Dir: t.TempDir(), t: t}
	w.WriteFile("cli.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides { %q = %q }\n}\n", Address, filepath.Dir(Provider(t))))
	w.Env = append(env, "TF_CLI_CONFIG_FILE="+w.Path("cli.tfrc"), "HOME="+w.Dir, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0",
		"GOGC=off", "GOMEMLIMIT=256MiB") // the CLIs live for a second, and would spend much of it collecting garbage
	w.WriteFile("base.tf", Requirements)
	return w
}

// LiveSettings point `make test-live` at the objects of a simulator.
var LiveSettings = []string{
	"ZVIRT_LIVE_CLUSTER=Default", "ZVIRT_LIVE_TEMPLATE=linux", "ZVIRT_LIVE_STORAGE_DOMAIN=data", "ZVIRT_LIVE_VNIC_PROFILE=ovirtmgmt",
	"ZVIRT_LIVE_GUEST_AGENT=true", "ZVIRT_LIVE_SDN=true",
}

// LiveOptIns add to LiveSettings all else that a simulator with a second data center offers.
func LiveOptIns(sim *simulator.Simulator) []string {
	var spares []string
	for variable, value := range cases.SimulatedSpares {
		spares = append(spares, variable+"="+value)
	}
	return append(spares,
		"ZVIRT_LIVE_SECOND_CLUSTER=Secondary", "ZVIRT_LIVE_SECOND_STORAGE_DOMAIN=data2", "ZVIRT_LIVE_BLOCK_STORAGE_DOMAIN=block",
		"ZVIRT_LIVE_WINDOWS_TEMPLATE=windows", "ZVIRT_LIVE_MIGRATION=true", "ZVIRT_LIVE_UPLOAD=true",
		"ZVIRT_LIVE_GROUP=developers@internal-authz", "ZVIRT_LIVE_QUOTA_CLUSTER=Remote", "ZVIRT_LIVE_LUN="+sim.IDs.FreeLUN,
		"ZVIRT_LIVE_HOST_DEVICE=usb_1_1", "ZVIRT_LIVE_TUNING=true",
		"ZVIRT_LIVE_LIMITED_USERNAME="+sim.LimitedUsername, "ZVIRT_LIVE_LIMITED_PASSWORD="+sim.LimitedPassword,
	)
}

// Requirements is the terraform block that every manifest needs.
const Requirements = `terraform {
  required_providers {
    zvirt = { source = "` + Address + `" }
  }
}
`

const locals = `
locals {
  cluster    = %q
  secondary  = %q
  datacenter = %q
  linux      = %q
  windows    = %q
  blank      = %q
  data       = %q
  data2      = %q
  block      = %q
  profile    = %q
  host1      = %q
  host2      = %q
  host3      = %q
  GiB        = 1024 * 1024 * 1024
}
`

// Path returns the path of a file in the workspace.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Dir, name) }

// WriteFile writes a file in the workspace.
func (w *Workspace) WriteFile(name, content string) {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.Path(name)), 0o700); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(w.Path(name), []byte(content), 0o600); err != nil {
		w.t.Fatal(err)
	}
}

// Write replaces the manifest.
func (w *Workspace) Write(manifest string) { w.WriteFile("main.tf", manifest) }

// AsLimitedUser makes the provider sign in as the user who is no administrator.
func (w *Workspace) AsLimitedUser() {
	w.Env = append(w.Env, "ZVIRT_USERNAME="+w.Sim.LimitedUsername, "ZVIRT_PASSWORD="+w.Sim.LimitedPassword)
}

// Baseline takes the engine as it is now for what Destroy must leave.
func (w *Workspace) Baseline() {
	w.Sim.WaitIdle()
	w.baseline = w.Sim.State()
}

// Destroy destroys everything, and checks that the engine is as at the baseline.
func (w *Workspace) Destroy() Output {
	w.t.Helper()
	output := w.Must("destroy", "-auto-approve")
	w.Sim.WaitIdle()
	if diff := cmp.Diff(w.baseline, w.Sim.State()); diff != "" {
		w.t.Errorf("destroy did not leave the engine as it began (-before +after):\n%s", diff)
	}
	return output
}
