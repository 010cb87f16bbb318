package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// site is the engine under test, and what the run may use on it.
type site struct {
	*resources.Engine
	cluster, template, domain, profile string
	guestAgent, sdn                    bool
	cli                                harness.CLI
	// prefix starts the name of everything that this run makes, and of nothing else.
	prefix string
	// interrupted ends at Ctrl-C.
	interrupted context.Context
	report      *report
}

func setting(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// openSite reads the environment and signs in once, so that a wrong password cannot lock the account.
func openSite(interrupted context.Context) (*site, error) {
	var problems []error
	name := func(variable, of string) string {
		if setting(variable) == "" {
			problems = append(problems, fmt.Errorf("set %s to the name of %s", variable, of))
		}
		return setting(variable)
	}
	wanted := func(variable string) bool {
		yes, err := strconv.ParseBool(cmp.Or(setting(variable), "false"))
		if err != nil {
			problems = append(problems, fmt.Errorf("%s must be true or false", variable))
		}
		return yes
	}
	var d schema.Diagnostics
	s := &site{
		Engine:      resources.Connect(schema.Data{}, "terraform-provider-zvirt/test-live", &d),
		cluster:     name("ZVIRT_LIVE_CLUSTER", "a cluster"),
		template:    name("ZVIRT_LIVE_TEMPLATE", "a Linux template that boots"),
		domain:      name("ZVIRT_LIVE_STORAGE_DOMAIN", "a data domain"),
		profile:     name("ZVIRT_LIVE_VNIC_PROFILE", "a vNIC profile"),
		guestAgent:  wanted("ZVIRT_LIVE_GUEST_AGENT"),
		sdn:         wanted("ZVIRT_LIVE_SDN"),
		cli:         harness.CLI(cmp.Or(setting("ZVIRT_TEST_CLI"), string(harness.Terraform))),
		prefix:      "tfacc-" + strings.ToLower(rand.Text()[:8]) + "-",
		interrupted: interrupted,
	}
	for _, diagnostic := range d {
		problems = append(problems, errors.New(diagnostic.Detail))
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	product, err := s.Product(interrupted)
	if err != nil {
		return nil, err
	}
	administrator, err := s.IsAdministrator(interrupted)
	s.report = newReport(fmt.Sprintf("%s, administrator: %t", product, administrator), s.cli)
	return s, err
}
