package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/sdn"
)

// load is how much a run asks of the engine at once.
type load struct {
	// running is how many VMs may run, and batch how many of them share a manifest.
	running, batch int
}

// site is the engine under test, and what the run may use on it.
type site struct {
	// account is that of ZVIRT_USERNAME. It looks at the engine and cleans up, whoever acts.
	*account
	// limited repeats the VM and disk part. It may be nil.
	limited *account
	locals  cases.Locals
	// assumed holds the lines that make a VM of the template what the cases start from.
	assumed string
	cli     harness.CLI
	cliEnv  []string
	// simulatedSDN is nil on a real engine.
	simulatedSDN *sdn.Service
	// prefix starts the name of everything that this run makes, and of nothing else.
	prefix string
	// interrupted ends at Ctrl-C.
	interrupted context.Context
	report      *report

	load
	room                 *semaphore.Weighted
	scenarios            atomic.Int64
	described, unlimited sync.Once
}

// guestPassword is given to the run's VMs. It is new in each run, since they are on a real network.
var guestPassword = rand.Text()

// openSite reads the environment, signs in, and looks up what the settings name.
func openSite(interrupted context.Context, limits load) (_ *site, err error) {
	username, password := setting("ZVIRT_USERNAME"), os.Getenv("ZVIRT_PASSWORD")
	own, err := connect(username, password)
	if err = errors.Join(checkSettings(), err); err != nil {
		return nil, err
	}
	at := &site{
		account: own, interrupted: interrupted, load: limits, room: semaphore.NewWeighted(int64(limits.running)),
		cli:    harness.CLI(cmp.Or(setting("ZVIRT_TEST_CLI"), string(harness.Terraform))),
		prefix: "tfacc-" + strings.ToLower(rand.Text()[:8]) + "-",
	}
	defer func() {
		if err != nil {
			at.close()
		}
	}()
	if err := own.signIn(interrupted, username, password); err != nil {
		return nil, err
	}
	product, err := at.Product(interrupted)
	if err != nil {
		return nil, err
	}
	at.report = newReport(fmt.Sprintf("%s, administrator: %t", strings.TrimSpace(product), at.administrator), at.cli)
	return at, errors.Join(at.takeInventory(), at.signInLimited())
}

func (at *site) signInLimited() (err error) {
	username, password := limitedUsername.value(), os.Getenv(string(limitedPassword))
	if username == "" || !at.administrator {
		return nil
	}
	if at.limited, err = connect(username, password); err == nil {
		err = at.limited.signIn(at.interrupted, username, password)
	}
	if err == nil && at.limited.administrator {
		err = errors.New("that user has an administrative role")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", limitedUsername, err)
	}
	return nil
}

func (at *site) close() {
	if at.signOut(); at.limited != nil {
		at.limited.signOut()
	}
}

// needs is what a check takes beyond the required settings.
type needs struct {
	variables                []variable
	administrator, terraform bool
}

// needsOf reads the opt-ins from a case's HCL.
func needsOf(text string, administrator bool) needs {
	n := needs{administrator: administrator}
	for _, optIn := range slices.Sorted(maps.Keys(optIns)) {
		if optIns[optIn].MatchString(text) {
			n.variables = append(n.variables, optIn)
		}
	}
	return n
}

// allows reports whether an account can run a check. If the run's own cannot, the report says why it is skipped.
func (at *site) allows(as *account, what string, n needs) bool {
	var lacking []string
	if n.administrator && !as.administrator {
		lacking = append(lacking, "an administrator")
	}
	if n.terraform && at.cli != harness.Terraform {
		lacking = append(lacking, "Terraform")
	}
	for _, optIn := range n.variables {
		if !optIn.isOn() {
			lacking = append(lacking, string(optIn))
		}
	}
	if len(lacking) > 0 && as == at.account {
		at.report.add(skipped, fmt.Sprintf("%s (needs %s)", what, strings.Join(lacking, " and ")))
	}
	return len(lacking) == 0
}
