package live

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

var (
	live   = flag.Bool("live", false, "use the engine in ZVIRT_URL instead of a simulator")
	target *site
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	// Further signals are swallowed too, so that an impatient Ctrl-C does not cut the clean-up short.
	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// SIGPIPE comes when Ctrl-C has also ended the reader of the output, such as tee, but also from any closed socket.
	// So it is swallowed, and a line of the report that cannot be written interrupts the run.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	interrupted, interrupt := context.WithCancelCause(signalled)
	defer interrupt(nil)
	limits := load{running: 14, batch: 6}
	var sim *simulator.Simulator
	if !*live {
		limits = load{running: 100, batch: 18}
		if sim, err = simulator.Start(simulator.Options{OpTime: 5 * time.Millisecond, SecondDataCenter: true}); err != nil {
			return err
		}
		defer sim.Close()
		pointAt(sim)
	}
	if target, err = openSite(interrupted, limits); err != nil {
		return fmt.Errorf("nothing was run:\n%w\nSee docs/guides/getting-started.md", err)
	}
	defer target.close()
	target.report.unread = interrupt
	if !*live {
		target.simulatedSDN = sim.SDN
		target.cliEnv = []string{"TF_DISABLE_PLUGIN_TLS=1"} // making keys for the plugin's socket is half the cost of a run
	}
	fmt.Printf("All that this run makes starts with %s, and is deleted again, also after Ctrl-C.\n", target.prefix)
	harness.Main(m)
	fmt.Println(target.report)
	return context.Cause(interrupted)
}

// pointAt replaces any settings that were meant for a real engine.
func pointAt(sim *simulator.Simulator) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ZVIRT_") {
			_ = os.Unsetenv(name) // cannot fail for these names
		}
	}
	for _, variable := range slices.Concat(sim.Env(), harness.LiveSettings, harness.LiveOptIns(sim)) {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value)
	}
	_ = os.Setenv("ZVIRT_TEST_CLI", string(harness.Tofu)) // the test of `make test-live` has Terraform
}
